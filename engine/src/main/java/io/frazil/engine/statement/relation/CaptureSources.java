package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.cdc.Capture;
import io.frazil.kafka.cdc.CaptureDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What CREATE, DROP and FLUSH do for a {@code postgres-cdc} source. */
public final class CaptureSources {
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(100);

    private CaptureSources() {}

    /** The source exists before its slot does, so that whatever rolls it back drops the slot too. */
    public static void create(
            Definition.CreateSource statement, Options options, NewRelation relation, Execution execution) {
        Definition.Connection connection = statement.connection();
        Definition.Format format = connection.format();
        // RisingWave lets such a source say FORMAT PLAIN ENCODE JSON, which means nothing.
        boolean hasFormat = format != null
                && !(format.format().equalsIgnoreCase("plain")
                        && format.encoding().equalsIgnoreCase("json")
                        && format.options().isEmpty());
        if (hasFormat
                || !statement.elements().isEmpty()
                || !connection.includes().isEmpty()) {
            throw SqlException.unsupported("a column, FORMAT or INCLUDE on a postgres-cdc source")
                    .withHint("Give columns to its tables, with CREATE TABLE ... FROM source TABLE 'name'.");
        }
        CaptureDefinition definition = execution.session().awaitRemote(() -> CaptureDefinition.of(options));
        for (CatalogEntry other : execution.catalog().all()) {
            if (other.body() instanceof Body.CaptureSource source
                    && source.definition().sharesSlotWith(definition)) {
                throw new SqlException(
                        SqlState.OBJECT_IN_USE,
                        "replication slot \"" + definition.slot() + "\" is in use by another source");
            }
        }
        CatalogEntry entry =
                relation.entry(Layout.of(List.of(), List.of()), Set.of(), new Body.CaptureSource(definition, false));
        execution.create(entry);
        Capture capture = captureOf(entry, execution);
        execution.releaseMoment();
        execution.session().awaitRemote(() -> {
            capture.establish();
            return capture;
        });
    }

    public static Capture captureOf(CatalogEntry source, Execution execution) {
        return ((Contents.Captures) execution.moment().contents(source.id())).capture();
    }

    /** Waits until a source that is running has applied all that its origin has committed by now. */
    static void flush(CatalogEntry source, Execution execution) {
        Optional<Contents.Captures> running;
        try (Moment moment = execution.services().loop().moments().acquire()) {
            running = running(source, moment);
        }
        if (running.isPresent()) {
            Capture capture = running.get().capture();
            long fence = execution.session().awaitRemote(capture::fence);
            await(source, applied -> applied.originPosition() >= fence, capture.watch(), execution);
        }
    }

    /** Waits until a source has got as far as is {@code wanted}, or is paused or dropped. Returns whether it has. */
    public static boolean await(
            CatalogEntry source, Predicate<Contents.Captures> wanted, Runnable check, Execution execution) {
        boolean[] reached = {false};
        Predicate<Moment> isOver = moment -> {
            Optional<Contents.Captures> running = running(source, moment);
            reached[0] = running.filter(wanted).isPresent();
            return reached[0] || running.isEmpty();
        };
        execution.releaseMoment();
        while (!execution.services().loop().moments().await(isOver, CHECK_INTERVAL, execution.session())) {
            execution.session().check();
            check.run();
        }
        return reached[0];
    }

    private static Optional<Contents.Captures> running(CatalogEntry source, Moment moment) {
        return moment.find(source.id()).map(Contents.Captures.class::cast).filter(contents -> !contents.isPaused());
    }

    /** The slot is dropped after the commit, when the client can no longer be told, so it is warned now. */
    static void warnIfUnreachable(CaptureDefinition definition, Execution execution) {
        if (definition.cleanUp().isEmpty()) {
            return;
        }
        Optional<String> failure = execution.session().awaitRemote(() -> {
            try {
                definition.checkReachable();
                return Optional.empty();
            } catch (SqlException e) {
                return Optional.ofNullable(e.getMessage());
            }
        });
        failure.ifPresent(reason -> execution
                .session()
                .notice(Notice.warning(
                        SqlState.WARNING,
                        "the origin keeps its log for replication slot \"" + definition.slot() + "\" until you run "
                                + String.join("; ", definition.cleanUp()) + " there: " + reason)));
    }
}
