package io.frazil.executor.window;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.value.Cell;

/** {@code ntile}. As in PostgreSQL, the first row with an argument gives the number of buckets, and starts the first. */
final class Buckets extends SizedSweep {
    private final int argument;
    private final Cell buckets = new Cell();
    private long placed;

    Buckets(WindowCall call, Partition partition, Slot slot) {
        super(partition, slot);
        argument = call.arguments().get(0);
    }

    @Override
    void begin(RowCursor first) {
        buckets.setNull();
        placed = 0;
    }

    @Override
    void compute(RowCursor current) {
        if (buckets.isNull() && current.word(argument, buckets).isNull()) {
            slot.setNull();
        } else if (buckets.getLong() <= 0) {
            slot.setError(new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_NTILE, "argument of ntile must be greater than zero"));
        } else {
            slot.setLong(bucketOf(placed++) + 1);
        }
    }

    /** The first buckets take one row more than the others. Both rows and buckets are counted from 0. */
    private long bucketOf(long row) {
        long smaller = size / buckets.getLong();
        long largerCount = size % buckets.getLong();
        return row < largerCount * (smaller + 1) ? row / (smaller + 1) : (row - largerCount) / smaller;
    }
}
