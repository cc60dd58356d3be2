package io.frazil.executor.window;

import io.frazil.functions.WindowFunction;

/** {@code percent_rank} and {@code cume_dist}. */
final class RelativeRank extends SizedSweep {
    private final boolean cumulative;
    /** The rows up to the last peer of the current one. */
    private long throughPeers;

    RelativeRank(WindowFunction function, Partition partition, Slot slot) {
        super(partition, slot);
        cumulative = function == WindowFunction.CUME_DIST;
    }

    @Override
    void begin(RowCursor first) {
        ahead.moveTo(first);
        throughPeers = 0;
    }

    @Override
    void compute(RowCursor current) {
        if (current.isBefore(ahead)) {
            return;
        }
        long beforePeers = throughPeers;
        for (; !ahead.atEnd() && RowKey.arePeers(ahead.key(), current.key()); ahead.next()) {
            throughPeers++;
        }
        slot.setDouble(cumulative ? (double) throughPeers / size : (double) beforePeers / Math.max(1, size - 1));
    }
}
