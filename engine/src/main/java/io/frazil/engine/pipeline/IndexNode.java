package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.store.IndexLayout;
import io.frazil.store.IndexVersion;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.List;

/** An index: a view of some columns of one relation, stored in another order. */
final class IndexNode extends ComputedNode {
    private final IndexLayout layout;
    private final StoredRelation entries;

    IndexNode(CatalogEntry entry, Body.Index index, NodeState state, BatchConsumer deadLetters, Resources resources) {
        super(entry, index.plan(), state, deadLetters, resources);
        layout = index.layout();
        entries = resources.store().index(entry.id(), layout);
    }

    @Override
    void output(Batch changes) {
        entries.accept(changes);
    }

    /** A reader of the index raises the errors that its relation keeps. */
    @Override
    void errors(Batch errors) {}

    @Override
    void endOutput(Stamp ended) {
        entries.endEpoch();
    }

    @Override
    List<StoredRelation> stored() {
        return List.of(entries);
    }

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        return new Contents.Index(new IndexVersion(layout, snapshot.of(entries)));
    }

    @Override
    NodeState freezeOutput() {
        entries.freeze();
        return NodeState.NEW;
    }

    @Override
    void closeOutput() {
        entries.close();
    }
}
