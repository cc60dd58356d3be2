package io.frazil.engine.statement.relation;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Moments;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.sql.syntax.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Waits for records to reach views and sinks, or for a checkpoint. */
public final class Flush {
    public static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);

    private static final int DROP_WAIT_SECONDS = 10;

    private Flush() {}

    /** FLUSH. What a sink sends to a topic may be input for a source, and so on, for one more pass each time. */
    public static String everything(Execution execution) {
        CatalogState catalog;
        try (Moment moment = execution.services().loop().moments().acquire()) {
            catalog = moment.catalog();
        }
        Set<Long> relations = catalog.all().stream().map(CatalogEntry::id).collect(toSet());
        catalog.visible().stream()
                .filter(entry -> entry.body() instanceof Body.CaptureSource)
                .forEach(source -> CaptureSources.flush(source, execution));
        for (long passes = 1 + sinksThatFeedSources(catalog); passes > 0; passes--) {
            sources(relations, NO_LIMIT, execution);
            sinks(execution);
        }
        warnOfPaused(relations, execution);
        catalog.visible().stream()
                .filter(Flush::isPausedSink)
                .forEach(sink -> warn(sink.describe() + " is paused, so it has not committed its rows", execution));
        return "FLUSH";
    }

    /** REFRESH MATERIALIZED VIEW. A view follows its tables by itself, so only its sources can be behind. */
    public static String refresh(Statement.Refresh statement, Execution execution) {
        String tag = "REFRESH MATERIALIZED VIEW";
        execution.transaction().checkWritable(tag);
        CatalogEntry view = execution.names().get(statement.view());
        if (!(view.body() instanceof Body.MaterializedView)) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "\"" + view.name() + "\" is not a materialized view");
        }
        Set<Long> roots = execution.catalog().roots(Set.of(view.id()));
        sources(roots, NO_LIMIT, execution);
        warnOfPaused(roots, execution);
        return tag;
    }

    /** A role waits for every sink, but hears only of the failures of those whose state it may see. */
    private static void sinks(Execution execution) {
        List<CompletableFuture<Void>> commits = new ArrayList<>();
        try (Moment moment = execution.services().loop().moments().acquire()) {
            for (CatalogEntry entry : moment.catalog().visible()) {
                if (entry.body() instanceof Body.Sink sink) {
                    Contents contents = moment.contents(entry.id());
                    boolean isTold = execution.authority().maySee(entry);
                    if (isTold) {
                        execution.raiseError(contents, entry.id());
                    }
                    if (!sink.paused() && contents.error().isEmpty()) {
                        commits.add(isTold ? commit(contents) : commit(contents).exceptionally(failure -> null));
                    }
                }
            }
        }
        commits.forEach(execution.session()::await);
    }

    private static CompletableFuture<Void> commit(Contents sink) {
        if (sink instanceof Contents.History history) {
            return history.sink().flush();
        }
        return sink instanceof Contents.Sent sent ? sent.sink().flush() : CompletableFuture.completedFuture(null);
    }

    private static long sinksThatFeedSources(CatalogState catalog) {
        Set<String> read = catalog.visible().stream()
                .flatMap(entry -> entry.body().connector().stream())
                .map(source -> source.definition().topic())
                .collect(toSet());
        return catalog.visible().stream()
                .filter(entry -> entry.body() instanceof Body.KafkaSink sink
                        && read.contains(sink.definition().target().topic()))
                .count();
    }

    /** CHECKPOINT. */
    public static String checkpoint(Execution execution) {
        execution.releaseMoment();
        execution.services().loop().awaitCheckpoint(execution.session());
        return "CHECKPOINT";
    }

    /**
     * Waits until the running sources among {@code relations} have applied all that their topics hold now, and moves the
     * statement on to a later moment. Returns false if that takes longer than {@code limit}.
     */
    public static boolean sources(Set<Long> relations, Duration limit, Execution execution) {
        execution.releaseMoment();
        Moments moments = execution.services().loop().moments();
        Map<Long, Offsets> ends = new HashMap<>();
        Map<Long, Contents.Source> running = new HashMap<>();
        try (Moment moment = moments.acquire()) {
            relations.forEach(id -> running(id, moment).ifPresent(source -> running.put(id, source)));
        }
        running.forEach((id, source) -> ends.put(id, flushEnds(source, execution)));
        return moments.await(
                moment -> ends.entrySet().stream()
                        .allMatch(wanted -> running(wanted.getKey(), moment)
                                .map(source -> hasApplied(source, wanted.getValue()))
                                .orElse(true)),
                limit,
                execution.session());
    }

    private static Optional<Contents.Source> running(long id, Moment moment) {
        return moment.find(id)
                .flatMap(Contents::input)
                .filter(source -> !source.body().paused());
    }

    private static Offsets flushEnds(Contents.Source source, Execution execution) {
        SourceDefinition definition = source.body().definition();
        return definition.brokers().isPresent() || definition.valueFormat() instanceof RegistryFormat
                ? execution.session().awaitRemote(source.feed()::flushEnds)
                : source.feed().flushEnds();
    }

    private static boolean hasApplied(Contents.Source source, Offsets ends) {
        source.feed().stoppage().ifPresent(reason -> {
            throw reason;
        });
        return source.applied().covers(ends);
    }

    /** The paused sources among {@code relations} that have records waiting. */
    public static List<CatalogEntry> pausedBehind(Set<Long> relations, Execution execution) {
        try (Moment moment = execution.services().loop().moments().acquire()) {
            return moment.catalog().all().stream()
                    .filter(entry -> relations.contains(entry.id())
                            && moment.find(entry.id())
                                    .filter(Flush::isPausedBehind)
                                    .isPresent())
                    .toList();
        }
    }

    private static boolean isPausedBehind(Contents contents) {
        if (contents instanceof Contents.Captures source) {
            return source.isPaused();
        }
        return contents.input()
                .filter(source -> source.body().paused()
                        && !source.applied().covers(source.feed().knownEnds()))
                .isPresent();
    }

    static void warnOfPaused(Set<Long> relations, Execution execution) {
        pausedBehind(relations, execution)
                .forEach(source ->
                        warn(source.describe() + " is paused, so its newest records are not in any view", execution));
    }

    private static boolean isPausedSink(CatalogEntry entry) {
        return entry.body() instanceof Body.Sink sink && sink.paused();
    }

    private static void warn(String message, Execution execution) {
        execution.session().notice(Notice.warning(SqlState.WARNING, message));
    }

    /** Commits what the sinks among {@code dropped} have spooled. A broken sink must still be droppable, so it only warns. */
    static void beforeDrop(List<CatalogEntry> dropped, Execution execution) {
        Moment moment = execution.moment();
        for (CatalogEntry entry : dropped) {
            if (entry.body() instanceof Body.CaptureSource source) {
                CaptureSources.warnIfUnreachable(source.definition(), execution);
            }
            if (!moment.catalog().isHidden(entry.id())
                    && !isPausedSink(entry)
                    && moment.find(entry.id()).isPresent()) {
                CompletableFuture<Boolean> committed = commit(moment.contents(entry.id()))
                        .handle((ignored, failure) -> failure == null)
                        .completeOnTimeout(false, DROP_WAIT_SECONDS, SECONDS);
                if (!execution.session().await(committed)) {
                    warn(entry.describe() + " could not commit its last rows", execution);
                }
            }
        }
    }
}
