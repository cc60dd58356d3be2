package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.functions.WindowFunction;

/** {@code row_number}, {@code rank} and {@code dense_rank}, each of which follows from the previous row's. */
final class Numbering extends Sweep {
    private final WindowFunction function;
    private final RowCursor before;
    /** For {@code rank}, the number of rows with each ordering key, so that a run need not walk over peers. */
    private final OrderedCursor peerCounts;

    private final Bytes previousKey = new Bytes();
    private final Bytes order = new Bytes();
    private long number;

    Numbering(WindowFunction function, Partition partition, Slot slot) {
        super(partition, slot);
        this.function = function;
        before = partition.newRowCursor();
        peerCounts = partition.newSideState();
    }

    @Override
    boolean prepare() {
        for (; function == WindowFunction.RANK && !change.atEnd(); change.next()) {
            peerCounts.add(RowKey.order(change.key(), order), change.entry().count());
        }
        return false;
    }

    /** A change leaves the rank of its peers alone, but not that of the rows after them. So the run skips the peers. */
    @Override
    boolean reachesBeyond(RowCursor later, Bytes changed, long distance) {
        if (function != WindowFunction.RANK || !RowKey.arePeers(later.key(), changed)) {
            return false;
        }
        RowKey.afterPeers(RowKey.order(changed, order));
        if (change.isBefore(order)) {
            // That is left to the run of the last change among these peers.
            return false;
        }
        return later.seek(order).previous();
    }

    @Override
    void begin(RowCursor first) {
        number = before.moveTo(first).previous() ? slot.storedLong(before) : 0;
        previousKey.set(before.key());
    }

    @Override
    void compute(RowCursor current) {
        if (number == 0 || function == WindowFunction.ROW_NUMBER) {
            number++;
        } else if (!RowKey.arePeers(current.key(), previousKey)) {
            number += function == WindowFunction.RANK ? countPeers(previousKey) : 1;
        }
        previousKey.set(current.key());
        slot.setLong(number);
    }

    private long countPeers(Bytes row) {
        return peerCounts.find(RowKey.order(row, order)) ? peerCounts.count() : 0;
    }
}
