package io.frazil.executor.window;

/** A sweep whose results depend on the number of rows in the partition, and which therefore recomputes them all. */
abstract class SizedSweep extends Sweep {
    final RowCursor ahead;
    long size;

    SizedSweep(Partition partition, Slot slot) {
        super(partition, slot);
        ahead = partition.newRowCursor();
    }

    @Override
    final boolean prepare() {
        size = 0;
        for (ahead.toFirst(); !ahead.atEnd(); ahead.next()) {
            size++;
        }
        return true;
    }
}
