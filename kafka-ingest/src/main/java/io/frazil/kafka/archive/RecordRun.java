package io.frazil.kafka.archive;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchHeader;
import java.nio.ByteBuffer;
import org.apache.kafka.common.utils.internals.ByteUtils;

/** Consecutive records of one partition, in memory. It is immutable once loaded. */
final class RecordRun {
    private static final int MOST_RECORDS = 128 << 10;
    private static final int MOST_BYTES = 6 << 20;
    private static final int BATCH_BYTES = 64 << 10;
    private static final int INDEX_BYTES_PER_RECORD = 16;

    private final RowStore store;
    private final int partition;
    private final long first;
    private final long[] times;

    /** Where each record's key, value and headers are in {@link #bodies}. One that has not been met has no length. */
    private final int[] starts;

    private final int[] lengths;
    private final Bytes bodies = new Bytes();
    private int count;

    /** How many records, from the first on, have been met. */
    private int complete;

    /** Reads the record at {@code first} and as many after it as come cheaply. */
    RecordRun(RowStore store, int partition, long first) {
        this.store = store;
        this.partition = partition;
        this.first = first;
        count = (int) Math.min(store.endOfGroup(partition, first) - first, MOST_RECORDS);
        times = new long[count];
        starts = new int[count];
        lengths = new int[count];
        RecordRows mapping = new RecordRows();
        store.read(partition, first, first + count, rows -> take(rows, mapping), () -> complete >= count);
        count = Math.min(count, complete);
        if (count == 0) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED, store + " lacks offset " + first + " of partition " + partition);
        }
    }

    boolean holds(RowStore wantedStore, int wantedPartition, long offset) {
        return store.equals(wantedStore) && partition == wantedPartition && offset >= first && offset < end();
    }

    long end() {
        return first + count;
    }

    long timestamp(long offset) {
        return times[(int) (offset - first)];
    }

    long bytes() {
        return bodies.array().length + (long) INDEX_BYTES_PER_RECORD * times.length;
    }

    /** Some records from offset {@code from} on and before {@code to}, as a batch in {@code out}. */
    Entry entry(long from, long to, Bytes out) {
        int base = (int) (from - first);
        int limit = (int) (Math.min(to, end()) - first);
        long greatest = -1;
        int next = base;
        BatchHeader.begin(out);
        do {
            long delta = times[next] - times[base];
            int size = 1 + ByteUtils.sizeOfVarlong(delta) + ByteUtils.sizeOfVarint(next - base) + lengths[next];
            out.appendSignedVarint(size)
                    .appendByte(0)
                    .appendSignedVarint(delta)
                    .appendSignedVarint(next - base)
                    .append(bodies.array(), starts[next], lengths[next]);
            greatest = Math.max(greatest, times[next++]);
        } while (next < limit && out.length() + lengths[next] <= BATCH_BYTES);
        ByteBuffer batch = BatchHeader.finish(out, from, next - base, times[base], greatest);
        return new Entry(Entry.Kind.RECORDS, from, first + next, greatest, batch.limit(), batch);
    }

    /** Rows are in order unless another engine has rewritten their file. */
    private void take(Batch rows, RecordRows mapping) {
        for (int row = 0; row < rows.size(); row++) {
            long index = rows.column(RecordRows.OFFSET).getLong(row) - first;
            if (index >= 0 && index < count && rows.column(RecordRows.PARTITION).getLong(row) == partition) {
                int at = (int) index;
                starts[at] = bodies.length();
                times[at] = mapping.encode(rows, row, bodies);
                lengths[at] = bodies.length() - starts[at];
                while (complete < count && lengths[complete] > 0) {
                    complete++;
                }
                if (bodies.length() > MOST_BYTES) {
                    count = Math.max(complete, 1);
                }
            }
        }
    }
}
