package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;

/** A sink that computes every column of every change, and keeps only the number of rows that its query has. */
final class BlackholeNode extends ComputedNode {
    private long rows;

    BlackholeNode(
            CatalogEntry entry,
            Body.BlackholeSink body,
            NodeState state,
            BatchConsumer deadLetters,
            Resources resources) {
        super(entry, body.plan(), state, deadLetters, resources);
        rows = state.rows();
    }

    @Override
    void output(Batch changes) {
        rows += changes.totalWeight();
    }

    @Override
    void errors(Batch errors) {
        skip(errors);
    }

    @Override
    void endOutput(Stamp ended) {}

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        return new Contents.Discarded(entry, rows, stateBytes());
    }

    @Override
    NodeState freezeOutput() {
        return new NodeState(rows, Offsets.NONE, null, null);
    }

    @Override
    void closeOutput() {}
}
