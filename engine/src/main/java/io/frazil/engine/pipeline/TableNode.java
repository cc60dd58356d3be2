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
import io.frazil.store.StoredTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table, which stores the changes that the journal has for it. */
class TableNode extends Node {
    final Workspace workspace;
    final StoredTable table;
    private final Resources resources;
    private RelationLayout layout;
    private Batch decoded;

    private boolean columnsChanged;

    /** In an epoch that changes the columns, what dependants are to be told. They may come to read other columns too. */
    private @Nullable NetChanges rewritten;

    private final @Nullable WatermarkTracker tracker;
    private long rows;

    TableNode(CatalogEntry entry, NodeState state, Resources resources) {
        super(entry);
        this.resources = resources;
        layout = Contents.Table.layoutOf(entry);
        workspace = new Workspace(resources.allocator());
        table = resources.store().table(entry.id(), 0, layout);
        decoded = workspace.newBatch(layout.types());
        rows = state.rows();
        tracker = entry.body() instanceof Body.Table body && body.eventTime() != null && body.source() == null
                ? new WatermarkTracker(body.eventTime(), entry.layout(), state.watermark())
                : null;
    }

    @Override
    void redefine(CatalogEntry altered) {
        if (!altered.hasColumnsOf(entry)) {
            layout = Contents.Table.layoutOf(altered);
            table.alter(layout);
            decoded = workspace.newBatch(layout.types());
            columnsChanged = true;
        }
        super.redefine(altered);
    }

    /** Takes changes from the journal. */
    final void apply(Bytes changes) {
        ByteReader reader = new ByteReader().reset(changes);
        while (reader.hasRemaining()) {
            RowForm.readChanges(reader, decoded);
            decoded.drainTo(this::accept);
        }
    }

    void accept(Batch changes) {
        table.relation().accept(changes);
        if (tracker != null) {
            tracker.observeAlone(changes.column(tracker.column()));
        }
        announce(changes);
    }

    /** Tells of changes that have been stored. */
    void announce(Batch changes) {
        rows += changes.totalWeight();
        if (columnsChanged && rewritten == null && !dependants.isEmpty()) {
            rewritten = new NetChanges(dependants.columnsRead(), layout.types(), resources);
        }
        if (rewritten == null) {
            dependants.send(changes::select);
        } else {
            rewritten.add(changes);
        }
    }

    @Override
    void endEpoch() {
        table.endEpoch();
        columnsChanged = false;
        if (rewritten != null) {
            rewritten.send(dependants);
            rewritten = null;
        }
    }

    @Override
    Map<Integer, Long> watermarks() {
        return tracker == null ? Map.of() : tracker.watermarks();
    }

    @Override
    final List<StoredRelation> stored() {
        return List.of(table.relation());
    }

    @Override
    final Contents contents(StoreSnapshot snapshot) {
        Intake intake = intake();
        return new Contents.Table(
                snapshot.of(table.relation()).as(layout), rows, intake == null ? null : intake.contents(null));
    }

    @Override
    NodeState freeze() {
        table.relation().freeze();
        return new NodeState(rows, Offsets.NONE, null, null, tracker == null ? null : tracker.state());
    }

    @Override
    void close() {
        table.close();
        workspace.close();
    }
}
