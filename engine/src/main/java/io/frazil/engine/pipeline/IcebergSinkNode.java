package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.Sink;
import io.frazil.iceberg.SinkState;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** An Iceberg sink. It starts to commit only once it is visible, so a CREATE that is rolled back writes nothing. */
final class IcebergSinkNode extends SpoolingNode {
    private final Sink sink;
    private final SinkChanges changes;
    private final AtomicInteger rollbacks = new AtomicInteger();
    private SinkState frozen;
    private List<SourceOffset> lastOffsets = List.of();
    private boolean hasRows;
    private boolean started;
    private boolean dropped;

    IcebergSinkNode(
            CatalogEntry entry,
            Body.IcebergSink body,
            NodeState state,
            BatchConsumer deadLetters,
            Resources resources) {
        super(entry, body.plan(), state, deadLetters, resources);
        frozen = requireNonNull(state.sink());
        // Rows that it replaces must go even if it has none of its own.
        hasRows = frozen.target().replacesRows();
        sink = resources
                .warehouse()
                .open(
                        body.definition(),
                        frozen,
                        resources.spools().resolve(Long.toString(entry.id())),
                        this::reportError);
        changes = new SinkChanges(dependants, () -> this.entry.layout().types(), workspace);
        sink.observe(changes);
    }

    /** Follows its relation's new and renamed columns. The epoch is then one that the sink ends, with or without rows. */
    @Override
    void redefine(CatalogEntry altered) {
        Body.IcebergSink before = (Body.IcebergSink) entry.body();
        Body.IcebergSink after = (Body.IcebergSink) altered.body();
        super.redefine(altered);
        if (!after.definition().columns().equals(before.definition().columns())) {
            replan(after.plan());
            sink.evolve(after.definition());
            hasRows = true;
        }
    }

    /** Spools the rows that {@code query} gives. The sink's dependants have them already. */
    void refill(Consumer<BatchConsumer> query) {
        sink.observe((row, weight) -> {});
        query.accept(sink);
        sink.filled();
        sink.observe(changes);
        hasRows = true;
    }

    void whenSnapshotChanges(Runnable action) {
        sink.whenSnapshotChanges(action);
    }

    /** Its dependants were planned as if it never lost a row, so it can be rolled back only while it has none. */
    Runnable excludeDependants() {
        if (!dependants.isEmpty()) {
            throw new SqlException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot roll back " + entry.describe() + " because a materialized view or sink reads it")
                    .withHint("Drop those first, and create them again afterwards.");
        }
        rollbacks.incrementAndGet();
        return rollbacks::decrementAndGet;
    }

    @Override
    void checkTakesDependants() {
        if (rollbacks.get() > 0) {
            throw new SqlException(SqlState.OBJECT_IN_USE, entry.describe() + " is being rolled back");
        }
    }

    @Override
    boolean isFull() {
        return started && sink.isFull();
    }

    @Override
    void output(Batch result) {
        hasRows = true;
        sink.accept(result);
    }

    @Override
    void filled() {
        sink.filled();
    }

    /** All of the filling belongs to the sink's first epoch in the pipeline. */
    @Override
    void endOutput(Stamp ended) {
        if (!isAttached()) {
            return;
        }
        List<SourceOffset> offsets = sources()
                .flatMap(source -> source.offsets().stream())
                .distinct()
                .toList();
        if (hasRows || !offsets.equals(lastOffsets)) {
            sink.endEpoch(ended.number(), offsets);
            changes.flush();
            hasRows = false;
            lastOffsets = offsets;
        }
    }

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        return new Contents.History(sink, sink.view(), entry.layout().columns().size(), rootIds(), stateBytes());
    }

    @Override
    void published(Stamp stamp, boolean visible) {
        if (visible) {
            sink.setPaused(((Body.IcebergSink) entry.body()).paused());
            sink.publish(stamp.number());
            if (!started) {
                started = true;
                sink.start();
            }
        }
    }

    @Override
    NodeState freezeOutput() {
        if (failure() == null && isAttached()) {
            frozen = sink.freeze();
        }
        return new NodeState(0, Offsets.NONE, frozen, null);
    }

    @Override
    void syncForCheckpoint() {
        sink.syncSpool();
    }

    @Override
    void checkpointed(NodeState state) {
        sink.checkpointed(requireNonNull(state.sink()));
    }

    @Override
    void closeOutput() {
        if (!dropped) {
            sink.close();
        }
    }

    @Override
    void dropped() {
        dropped = true;
        close();
    }

    @Override
    void deleteFiles() {
        sink.drop();
    }
}
