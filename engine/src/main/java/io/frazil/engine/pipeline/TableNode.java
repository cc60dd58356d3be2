package io.frazil.engine.pipeline;
import org.jspecify.annotations.Nullable;
import io.frazil.engine.catalog.Body;
import java.util.Map;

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
    private final @Nullable WatermarkTracker tracker;
private long rows;

    TableNode(CatalogEntry entry, NodeState state, Resources resources) {
        super(entry);
        RelationLayout layout =
                RelationLayout.keyed(entry.layout().types(), entry.layout().key());
        workspace = new Workspace(resources.allocator());
        stored = resources.store().relation(entry.id(), 0, layout);
        decoded = workspace.newBatch(layout.types());
        rows = state.rows();
tracker = entry.body() instanceof Body.Table table && table.eventTime() != null ? new WatermarkTracker(table.eventTime(), entry.layout(), state.watermark()) : null;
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
if (tracker != null) { tracker.observeAlone(changes.column(tracker.column())); }
        dependants.send(changes::select);
    }

    @Override
    void endEpoch() {
        stored.endEpoch();
    }

    @Override final Map<Integer, Long> watermarks() { return tracker == null ? Map.of() : tracker.watermarks(); }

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
        return new NodeState(rows, Offsets.NONE, null, null, tracker == null ? null : tracker.state());
    }

    @Override
    final void close() {
        stored.close();
        workspace.close();
    }
}
