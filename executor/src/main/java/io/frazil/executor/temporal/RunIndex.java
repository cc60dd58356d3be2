package io.frazil.executor.temporal;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import java.util.Arrays;

/**
 * For append-only input: rows are gathered, sorted, and stored as <em>runs</em>, each of which is one entry that is
 * written once and never changed.
 *
 * <p>Runs overlap when rows come out of order, but none reaches beyond one <em>bucket</em> of positions, about a second
 * wide. So the runs that hold a range start in it or earlier in its first bucket, however disordered the input is.
 *
 * <p>A run's key is its first position and a number that tells it from others with that position. Its value is its
 * number of rows; for each, its distance from the first position and its offset; and each row's weight and row form.
 */
final class RunIndex implements TimeIndex {
    private static final int ROW_BITS = 16;
    private static final int MOST_GATHERED_ROWS = 1 << ROW_BITS;
    private static final int MOST_GATHERED_BYTES = 1 << 20;
    /** How far a gathered row may be from the first, so that its distance and its number fit in one long. */
    private static final long GREATEST_DISTANCE = 1L << (Long.SIZE - ROW_BITS - 2);

    private static final int MOST_RUN_BYTES = 1 << 15;
    private static final int SLOT_BYTES = 2 * Integer.BYTES;

    private final OrderedState state;
    private final OrderedCursor cursor;
    private final long bucketMask;
    private final Bytes key = new Bytes();
    private final Bytes run = new Bytes();
    private final ByteReader reader = new ByteReader();

    private final RadixSort sorter = new RadixSort();
    private final Bytes gathered = new Bytes();
    /** For each gathered row, its distance from {@link #origin} and then its number. */
    private long[] order = new long[16];

    private int[] offsets = new int[order.length + 1];
    private int gatheredRows;
    private long origin;

    RunIndex(OrderedState state, SqlType type) {
        this.state = state;
        cursor = state.newCursor();
        bucketMask = switch (type.kind()) {
            case DATE, INT2, INT4, INT8 -> -1;
            default -> -1L << 20;
        };
    }

    @Override
    public void add(long position, Batch changes, int row) {
        if (gatheredRows == MOST_GATHERED_ROWS
                || gathered.length() >= MOST_GATHERED_BYTES
                || Math.abs((position >> 1) - (origin >> 1)) >= GREATEST_DISTANCE / 2) {
            flush();
        }
        if (gatheredRows == 0) {
            origin = position;
        } else if (gatheredRows == order.length) {
            order = Arrays.copyOf(order, 2 * gatheredRows);
            offsets = Arrays.copyOf(offsets, order.length + 1);
        }
        RowForm.write(changes, row, gathered.appendVarint(changes.weight(row)));
        order[gatheredRows] = ((position - origin) << ROW_BITS) | gatheredRows;
        offsets[++gatheredRows] = gathered.length();
    }

    @Override
    public void relieve() {
        state.relieve();
    }

    @Override
    public void flush() {
        sorter.sort(order, gatheredRows, ROW_BITS);
        for (int first = 0; first < gatheredRows; ) {
            first = storeRun(first);
        }
        gatheredRows = 0;
        gathered.clear();
    }

    @Override
    public void forEachIn(long from, long to, RowConsumer consumer) {
        for (boolean found = seekBucket(from); found && runStart() < to; found = cursor.next()) {
            long start = runStart();
            ByteReader value = cursor.value();
            int end = value.position() + value.remaining();
            for (int row = rowsBefore(from, value, start), last = rowsBefore(to, value, start); row < last; row++) {
                int at = value.position() + Bytes.intAt(value.array(), slot(value, row) + Integer.BYTES);
                long weight = reader.reset(value.array(), at, end - at).readVarint();
                consumer.accept(reader, weight);
            }
            state.relieve();
        }
    }

    @Override
    public long firstFrom(long from) {
        long first = Positions.END;
        for (boolean found = seekBucket(from); found && runStart() < first; found = cursor.next()) {
            long start = runStart();
            ByteReader value = cursor.value();
            int row = rowsBefore(from, value, start);
            if (row < rowCount(value)) {
                first = Math.min(first, start + Bytes.intAt(value.array(), slot(value, row)));
            }
            state.relieve();
        }
        return first;
    }

    @Override
    public void dropBefore(long position) {
        while (cursor.first() && runStart() < (position & bucketMask)) {
            cursor.remove();
            state.relieve();
        }
    }

    /** Stores a run that starts with this one of the sorted rows, and returns the first that it leaves out. */
    private int storeRun(int first) {
        long start = positionOf(first);
        int end = first;
        for (int bytes = 0;
                end < gatheredRows && bytes < MOST_RUN_BYTES && ((positionOf(end) ^ start) & bucketMask) == 0;
                end++) {
            bytes += SLOT_BYTES + lengthOf(end);
        }
        int slot = run.clear().appendInt(end - first).extend((end - first) * SLOT_BYTES);
        for (int row = first; row < end; row++, slot += SLOT_BYTES) {
            Bytes.putInt(run.array(), slot, (int) (positionOf(row) - start));
            Bytes.putInt(run.array(), slot + Integer.BYTES, run.length());
            run.append(gathered.array(), offsets[numberOf(row)], lengthOf(row));
        }
        long number = nextRunNumber(start);
        cursor.add(key.clear().appendOrderedLong(start).appendLong(number), run, 1);
        return end;
    }

    private long nextRunNumber(long start) {
        if (!cursor.lower(key.clear().appendOrderedLong(start + 1))) {
            return 0;
        }
        ByteReader previous = cursor.key();
        return previous.readOrderedLong() == start ? previous.readLong() + 1 : 0;
    }

    private long positionOf(int sortedRow) {
        return origin + (order[sortedRow] >> ROW_BITS);
    }

    private int numberOf(int sortedRow) {
        return (int) order[sortedRow] & (MOST_GATHERED_ROWS - 1);
    }

    private int lengthOf(int sortedRow) {
        return offsets[numberOf(sortedRow) + 1] - offsets[numberOf(sortedRow)];
    }

    private boolean seekBucket(long position) {
        return cursor.ceiling(key.clear().appendOrderedLong(position & bucketMask));
    }

    private long runStart() {
        return cursor.key().readOrderedLong();
    }

    private static int rowCount(ByteReader run) {
        return Bytes.intAt(run.array(), run.position());
    }

    private static int slot(ByteReader run, int row) {
        return run.position() + Integer.BYTES + row * SLOT_BYTES;
    }

    private static int rowsBefore(long position, ByteReader run, long start) {
        int low = 0;
        int high = rowCount(run);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (start + Bytes.intAt(run.array(), slot(run, middle)) < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
