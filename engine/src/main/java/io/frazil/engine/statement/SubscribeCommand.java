package io.frazil.engine.statement;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.ChangeReader;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.PlanContext;
import io.frazil.engine.session.Setting;
import io.frazil.engine.statement.relation.IcebergSources;
import io.frazil.engine.subscription.Subscription;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Transfer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SUBSCRIBE. Whatever the transaction's isolation, it starts from the newest moment and shows what is committed. */
final class SubscribeCommand implements Command {
    private static final String SNAPSHOT = "snapshot";
    private static final String PROGRESS = "progress";
    private static final Set<Relation.Kind> KINDS =
            Set.of(Relation.Kind.MATERIALIZED_VIEW, Relation.Kind.TABLE, Relation.Kind.SOURCE);

    private final CatalogEntry relation;
    private final PlanContext context;
    private final @Nullable Long asOf;
    private final boolean snapshot;
    private final boolean progress;

    SubscribeCommand(Transfer.Subscribe statement, Execution execution) {
        Options options = Option.collect(statement.options());
        options.check(List.of(SNAPSHOT, PROGRESS), List.of());
        asOf = statement.asOf();
        snapshot = options.flag(SNAPSHOT).orElse(asOf == null);
        progress = options.flag(PROGRESS).orElse(false);
        if (snapshot && asOf != null) {
            throw SqlException.unsupported("a snapshot of an earlier epoch")
                    .withHint("AS OF gives the changes after that epoch.");
        }
        context = execution.planContext();
        relation = execution.names().get(statement.relation());
        if (relation.body() instanceof Body.CaptureSource) {
            throw Contents.Captures.hasNoRows(relation);
        }
        if (relation.body() instanceof Body.IcebergSource) {
            throw IcebergSources.hasNoChanges("SUBSCRIBE to", relation);
        }
        if (!KINDS.contains(relation.kind())) {
            throw SqlException.unsupported("SUBSCRIBE to " + relation.describe())
                    .withHint("Subscribe to a materialized view, a table or a source.");
        }
    }

    /** SUBSCRIBE as a statement of its own. psql shows a result only once it has ended, but COPY as it comes. */
    static Command bare(Transfer.Subscribe statement, Preparation preparation) {
        Command rows = new SubscribeCommand(statement, preparation.execution());
        String application = preparation.execution().session().settings().get(Setting.APPLICATION_NAME);
        return application.equals("psql") ? CopyTo.of(rows, Options.NONE) : rows;
    }

    @Override
    public Optional<List<Field>> columns() {
        return Optional.of(Subscription.columns(relation));
    }

    @Override
    public boolean isValidFor(Execution execution) {
        return context.equals(execution.planContext());
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        execution.authority().require(Privilege.SELECT, relation);
        execution.releaseMoment();
        EpochLoop loop = execution.services().loop();
        ChangeReader changes =
                loop.betweenEpochs((pipeline, last) -> pipeline.readChanges(relation.id(), last.stamp()));
        try {
            if (!changes.isRecoverable()) {
                loop.awaitCheckpoint(execution.session());
            }
            try (Moment moment = loop.moments().acquire()) {
                checkCanStart(changes, moment, execution);
                changes.startAfter(asOf != null ? asOf : moment.stamp().number());
                BatchCursor rows = snapshot ? execution.scanCommitted(relation, moment) : null;
                return new Result.Rows(
                        new Subscription(changes, rows, progress, execution.session()), "SUBSCRIBE", true);
            }
        } catch (RuntimeException e) {
            changes.close();
            throw e;
        }
    }

    private void checkCanStart(ChangeReader changes, Moment moment, Execution execution) {
        if (!changes.relation().hasColumnsOf(relation)
                || !moment.catalog().get(relation.id()).hasColumnsOf(relation)) {
            throw new SqlException(
                            SqlState.OBJECT_IN_USE, "the columns of " + relation.describe() + " are being changed")
                    .withHint("Subscribe once that has been committed.");
        }
        execution.raiseError(moment.contents(relation.id()), relation.id());
        long newest = moment.stamp().number();
        if (asOf != null && asOf > newest) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "epoch " + asOf + " has not happened yet")
                    .withDetail("The newest epoch is " + newest + ".");
        }
    }
}
