package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.RelationLayout;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.List;

/** A table, which stores the changes that the journal has for it. */
class TableNode extends Node {
    final Workspace workspace;
    private final StoredRelation stored;
    private final Batch decoded;
    private long rows;

    TableNode(CatalogEntry entry, NodeState state, Resources resources) {
        super(entry);
        RelationLayout layout =
                RelationLayout.keyed(entry.layout().types(), entry.layout().key());
        workspace = new Workspace(resources.allocator());
        stored = resources.store().relation(entry.id(), 0, layout);
        decoded = workspace.newBatch(layout.types());
        rows = state.rows();
    }

    final void apply(Bytes changes) {
        ByteReader reader = new ByteReader().reset(changes);
        while (reader.hasRemaining()) {
            RowForm.readChanges(reader, decoded);
            decoded.drainTo(this::accept);
        }
    }

    void accept(Batch changes) {
        rows += changes.totalWeight();
        stored.accept(changes);
        dependants.send(changes::select);
    }

    @Override
    void endEpoch() {
        stored.endEpoch();
    }

    @Override
    final List<StoredRelation> stored() {
        return List.of(stored);
    }

    @Override
    final Contents contents(StoreSnapshot snapshot) {
        return new Contents.Table(snapshot.of(stored), rows);
    }

    @Override
    final NodeState freeze() {
        stored.freeze();
        return new NodeState(rows, Offsets.NONE, null, null);
    }

    @Override
    final void close() {
        stored.close();
        workspace.close();
    }
}
