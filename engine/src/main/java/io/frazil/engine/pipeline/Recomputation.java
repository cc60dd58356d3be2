package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.store.StoreSnapshot;

/** A relation's query, run once more from its inputs beside the relation itself. It is never part of the pipeline. */
final class Recomputation extends ComputedNode {
    private final BatchConsumer rows;

    private Recomputation(CatalogEntry entry, BatchConsumer rows, Resources resources) {
        super(entry, ((Body.Computed) entry.body()).plan(), NodeState.NEW, reportedBefore -> {}, resources);
        this.rows = rows;
    }

    /** Gives the changes that add up to a relation's rows at a moment. Its state is kept under {@code unusedId}. */
    static void run(CatalogEntry of, long unusedId, Moment moment, BatchConsumer rows, Resources resources) {
        CatalogEntry entry = CatalogEntry.of(
                unusedId, of.schema(), of.name(), of.layout(), of.statement(), of.dependencies(), of.body());
        try (Backfill backfill = new Backfill(new Recomputation(entry, rows, resources), resources)) {
            backfill.fill(moment.stamp(), moment::contents);
        }
    }

    @Override
    void output(Batch changes) {
        rows.accept(changes);
    }

    /** The relation itself has met them. */
    @Override
    void errors(Batch errors) {}

    @Override
    void endOutput(Stamp ended) {}

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        throw new IllegalStateException("a recomputation is in no moment");
    }

    @Override
    NodeState freezeOutput() {
        return NodeState.NEW;
    }

    @Override
    void closeOutput() {}
}
