package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.SqlType;
import io.frazil.store.NetRows;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * The net of many changes over the columns that a node's dependants read. A row that is rewritten or computed anew but
 * looks the same to them is no change.
 */
final class NetChanges implements AutoCloseable {
    private final int[] columns;
    private final Supplier<NetRows> newRows;
    private NetRows net;

    /** Keeps {@code columns}, in ascending order, of rows that have {@code types}. */
    NetChanges(int[] columns, List<SqlType> types, Resources resources) {
        this.columns = columns;
        List<SqlType> kept = Arrays.stream(columns).mapToObj(types::get).toList();
        newRows = () -> resources.store().netRows(kept, resources.allocator());
        net = newRows.get();
    }

    /** Takes changes of just the kept columns, negated if {@code sign} is. */
    void addRead(Batch changes, int sign) {
        if (sign < 0) {
            net.subtract(changes);
        } else {
            net.accept(changes);
        }
    }

    /** Takes over the changes of another, which has the same columns, and closes it. */
    void absorb(NetChanges other) {
        try (other) {
            other.net.drainTo(net);
        }
    }

    /** Takes changes of whole rows. */
    void add(Batch changes) {
        net.accept(changes.select(columns));
    }

    /** Takes the changes that turn one view into another. */
    void addDifference(Contents.View from, Contents.View to, Runnable checkCancelled) {
        List<Integer> wanted = Arrays.stream(columns).boxed().toList();
        try (BatchCursor going = from.version().scan(wanted, KeySelection.ALL, from.allocator());
                BatchCursor coming = to.version().scan(wanted, KeySelection.ALL, to.allocator())) {
            going.drainTo(rows -> {
                checkCancelled.run();
                net.subtract(rows);
            });
            coming.drainTo(rows -> {
                checkCancelled.run();
                net.accept(rows);
            });
        }
    }

    /** Forgets the changes that cancel, so that later reads take time only for those that do not. */
    void compact() {
        compact(rows -> {});
    }

    /** Whether any row goes. */
    boolean retracts() {
        AtomicBoolean found = new AtomicBoolean();
        compact(rows -> found.compareAndSet(false, rows.weight(0) < 0));
        return found.get();
    }

    private void compact(BatchConsumer observer) {
        try (NetRows all = net) {
            net = newRows.get();
            all.drainTo(rows -> {
                observer.accept(rows);
                net.accept(rows);
            });
        }
    }

    @Override
    public void close() {
        net.close();
    }

    /** Sends the changes, and closes this. */
    void send(Dependants receivers) {
        try (this) {
            net.drainTo(changes -> receivers.send(wanted -> changes.select(Arrays.stream(wanted)
                    .map(column -> Arrays.binarySearch(columns, column))
                    .toArray())));
        }
    }
}
