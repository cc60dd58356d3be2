package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.session.Execution;
import io.frazil.iceberg.SinkState;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Query;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What creating a materialized view and creating a sink have in common: a plan, filled from the data so far. */
final class Filling {
    private Filling() {}

    static Planned<PlannedQuery> plan(Query query, boolean emitOnWindowClose, Execution execution) {
        if (emitOnWindowClose) {
            throw SqlException.unsupported("EMIT ON WINDOW CLOSE");
        }
        Planned<PlannedQuery> planned = execution.services().planner().view(query, execution.names());
        for (long id : planned.body().plan().relations()) {
            CatalogEntry input = execution.names().entry(id);
            if (input.kind() == Relation.Kind.SYSTEM || input.kind() == Relation.Kind.SINK) {
                throw SqlException.unsupported("a materialized view or sink over " + input.describe());
            }
        }
        return planned;
    }

    /**
     * Returns once the relation is durable and holds all that its topics held when this began.
     *
     * @param history chooses what of each input's contents to fill from
     */
    static void create(
            CatalogEntry entry, @Nullable SinkState sink, UnaryOperator<Contents> history, Execution execution) {
        EpochLoop loop = execution.services().loop();
        Set<Long> roots = execution.catalog().roots(entry.inputs());
        execution.releaseMoment();
        try (Backfill backfill = new Backfill(
                entry,
                sink,
                letters -> {
                    try (Moment known = loop.moments().acquire()) {
                        execution.reportDeadLetters(letters, known);
                    }
                },
                execution.session()::check,
                execution.services().resources())) {
            try {
                try (Moment start = loop.betweenEpochs((pipeline, last) -> {
                    backfill.subscribe(pipeline, last.stamp());
                    return last.retain();
                })) {
                    backfill.fill(start.stamp(), id -> history.apply(start.contents(id)));
                }
                backfill.catchUp();
                execution.create(entry, backfill);
            } finally {
                if (!backfill.isAttached()) {
                    loop.betweenEpochs((pipeline, last) -> {
                        backfill.unsubscribe(pipeline);
                        return backfill;
                    });
                }
            }
        }
        Flush.sources(roots, Flush.NO_LIMIT, execution);
    }
}
