package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Sessions;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.KeyNumbers;
import java.util.Arrays;

/**
 * Numbers <em>pieces</em>, from 1: runs of rows that are known to be in one session, without a look at the state. A row
 * extends its key's last piece if it can. Rows with no finite time make a piece that starts and ends at that time.
 */
final class SessionPieces {
    /** Stands for a null time. It is not a timestamp, and only minus infinity is below it. */
    static final long NO_TIME = Long.MIN_VALUE + 1;

    private final Sessions node;
    private final KeyNumbers keys = new KeyNumbers();
    /** For each key, a row that has it and is otherwise null. */
    private final ByteSlots keyRows = new ByteSlots();

    private final Bytes scratch = new Bytes();
    private int[] lastOfKey = {};
    private int[] keyOf = new int[8];
    private long[] starts = new long[8];
    private long[] ends = new long[8];
    private int count;

    SessionPieces(Sessions node) {
        this.node = node;
    }

    static boolean overlap(long start, long end, long otherStart, long otherEnd) {
        return start == otherStart || (start < otherEnd && otherStart < end);
    }

    /** The piece that a row is now in. */
    int add(Bytes key, Batch changes, int row) {
        Column times = changes.column(node.column());
        long start = times.isNull(row) ? NO_TIME : times.getLong(row);
        long end = HopOperator.hasTime(times, row) ? HopOperator.after(start, node.gap()) : start;
        int known = keys.size();
        int number = keys.numberOf(key);
        if (number == known) {
            addKey(number, changes, row);
        }
        int piece = lastOfKey[number];
        if (piece == 0 || !overlap(start, end, starts[piece], ends[piece])) {
            return open(number, start, end);
        }
        starts[piece] = Math.min(starts[piece], start);
        ends[piece] = Math.max(ends[piece], end);
        return piece;
    }

    int count() {
        return count;
    }

    long start(int piece) {
        return starts[piece];
    }

    long end(int piece) {
        return ends[piece];
    }

    ByteReader key(int piece) {
        return keys.key(keyOf[piece]);
    }

    ByteReader keyRow(int piece) {
        return keyRows.get(keyOf[piece]);
    }

    private void addKey(int number, Batch changes, int row) {
        if (number == lastOfKey.length) {
            lastOfKey = Arrays.copyOf(lastOfKey, 2 * number + 8);
        }
        scratch.clear();
        for (int column = 0; column < changes.width(); column++) {
            if (node.keys().contains(column)) {
                RowForm.write(changes.column(column), row, scratch);
            } else {
                scratch.appendByte(0);
            }
        }
        keyRows.set(number, scratch);
    }

    private int open(int key, long start, long end) {
        if (++count == starts.length) {
            keyOf = Arrays.copyOf(keyOf, 2 * count);
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
        }
        keyOf[count] = key;
        starts[count] = start;
        ends[count] = end;
        lastOfKey[key] = count;
        return count;
    }
}
