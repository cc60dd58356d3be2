package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.RelationLayout;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table, which stores the changes that the journal has for it. */
class TableNode extends Node {
    final Workspace workspace;
    private final StoredRelation stored;
    private final Resources resources;
    private RelationLayout layout;
    private Batch decoded;

    /** In an epoch that changes the columns, what dependants are to be told. */
    private @Nullable NetChanges rewritten;

    private final @Nullable WatermarkTracker tracker;
    private long rows;

    TableNode(CatalogEntry entry, NodeState state, Resources resources) {
        super(entry);
        this.resources = resources;
        layout = Contents.Table.layoutOf(entry);
        workspace = new Workspace(resources.allocator());
        stored = resources.store().table(entry.id(), layout);
        decoded = workspace.newBatch(layout.types());
        rows = state.rows();
        tracker = entry.body() instanceof Body.Table table && table.eventTime() != null
                ? new WatermarkTracker(table.eventTime(), entry.layout(), state.watermark())
                : null;
    }

    @Override
    final void redefine(CatalogEntry altered) {
        if (!altered.hasColumnsOf(entry)) {
            layout = Contents.Table.layoutOf(altered);
            decoded = workspace.newBatch(layout.types());
            rewritten =
                    dependants.isEmpty() ? null : new NetChanges(dependants.columnsRead(), layout.types(), resources);
        }
        super.redefine(altered);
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
        if (tracker != null) {
            tracker.observeAlone(changes.column(tracker.column()));
        }
        if (rewritten == null) {
            dependants.send(changes::select);
        } else {
            rewritten.add(changes);
        }
    }

    @Override
    void endEpoch() {
        stored.endEpoch();
        if (rewritten != null) {
            rewritten.send(dependants);
            rewritten = null;
        }
    }

    @Override
    final Map<Integer, Long> watermarks() {
        return tracker == null ? Map.of() : tracker.watermarks();
    }

    @Override
    final List<StoredRelation> stored() {
        return List.of(stored);
    }

    @Override
    final Contents contents(StoreSnapshot snapshot) {
        return new Contents.Table(snapshot.of(stored).as(layout), rows);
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
