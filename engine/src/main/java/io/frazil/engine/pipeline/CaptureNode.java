package io.frazil.engine.pipeline;

import io.frazil.core.bytes.ByteReader;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.cdc.Capture;
import io.frazil.kafka.cdc.CaptureLog;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code postgres-cdc} source. It has no rows, but hands the changes in its log to its tables. An epoch reads whole
 * units of that log, so each transaction of the origin is in one epoch.
 */
final class CaptureNode extends Node implements Inlet, CaptureLog.Visitor {
    private final Capture capture;
    private final Map<Long, CapturedTableNode> tables = new LinkedHashMap<>();

    /** The tables that were dropped in an epoch that may not be durable yet. */
    private final List<Long> leaving = new ArrayList<>();

    private @Nullable CapturedTableNode lastTable;
    private long applied;
    private long changes;
    private long originPosition;

    CaptureNode(CatalogEntry entry, NodeState state, Intake.Surroundings surroundings) {
        super(entry);
        capture = surroundings.resources().feeds().openCapture(entry.id(), body().definition(), surroundings.onInput());
        applied = state.applied().offset(0);
        changes = state.rows();
    }

    private Body.CaptureSource body() {
        return (Body.CaptureSource) entry.body();
    }

    void add(CapturedTableNode table) {
        tables.put(table.entry.id(), table);
        capture.follow(table.entry.id(), table.captured().table());
    }

    void remove(CapturedTableNode table) {
        tables.remove(table.entry.id());
        leaving.add(table.entry.id());
        lastTable = null;
    }

    @Override
    Inlet inlet() {
        return this;
    }

    @Override
    public int partitionsBehind() {
        return !body().paused() && capture.log().durableEnd() > applied ? 1 : 0;
    }

    @Override
    public long dueTime() {
        return Long.MAX_VALUE;
    }

    @Override
    public Offsets nextEnds(long bytes) {
        return Offsets.NONE.with(0, capture.log().endAfter(applied, bytes));
    }

    @Override
    public void read(Offsets ends, Stamp stamp) {
        tables.values().forEach(table -> table.beginChanges(stamp.time()));
        capture.log().read(applied, ends.offset(0), this);
        tables.values().forEach(CapturedTableNode::endChanges);
        applied = ends.offset(0);
    }

    @Override
    public void change(long table, Change change, ByteReader values, long offset) {
        if (lastTable == null || lastTable.entry.id() != table) {
            lastTable = tables.get(table);
        }
        if (lastTable != null) {
            lastTable.change(change, values, offset);
            changes += change == Change.OLD_KEY ? 0 : 1;
        }
    }

    @Override
    public void unitEnded(long offset, long position) {
        originPosition = position;
    }

    /** Its offsets mean nothing outside the data folder. */
    @Override
    public List<SourceOffset> offsets() {
        return List.of();
    }

    @Override
    Contents contents(StoreSnapshot snapshot) {
        return new Contents.Captures(entry, capture, applied, originPosition, changes);
    }

    /** Recovery publishes nothing, so the stream starts only once all tables are known. */
    @Override
    void published(Stamp stamp, boolean visible) {
        leaving.forEach(capture::unfollow);
        leaving.clear();
        capture.log().applied(applied);
        capture.run(body().paused());
    }

    @Override
    NodeState freeze() {
        return new NodeState(changes, Offsets.NONE.with(0, applied), null, null);
    }

    @Override
    void checkpointed(NodeState state) {
        capture.checkpointed(state.applied().offset(0));
    }

    @Override
    void close() {
        capture.close();
    }

    @Override
    void deleteFiles() {
        capture.dismantle();
    }
}
