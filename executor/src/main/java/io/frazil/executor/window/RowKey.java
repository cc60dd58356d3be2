package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.executor.state.KeyEncoder;
import java.util.Arrays;

/**
 * The key of one copy of a row: its ordering key; the byte 0; in an ad-hoc query, its place in the input as a long; the
 * row; and as ints, the number of the copy and the length of the ordering key.
 */
final class RowKey {
    private static final int BEFORE_PEERS = 0;
    private static final int AFTER_PEERS = 1;
    private static final int TRAILER = 2 * Integer.BYTES;

    private final KeyEncoder order;
    private final boolean byArrival;
    private final Bytes key = new Bytes();
    private long arrivals;

    RowKey(KeyEncoder order, boolean byArrival) {
        this.order = order;
        this.byArrival = byArrival;
    }

    /** The key of a row's first copy, valid until the next call. */
    Bytes of(Batch batch, int row) {
        int orderLength = order.write(batch, row, key.clear()).length();
        key.appendByte(BEFORE_PEERS);
        if (byArrival) {
            key.appendLong(arrivals++);
        }
        RowForm.write(batch, row, key);
        return key.appendInt(0).appendInt(orderLength);
    }

    static int copy(Bytes key) {
        return Bytes.intAt(key.array(), key.length() - TRAILER);
    }

    static Bytes setCopy(Bytes key, long copy) {
        if (copy > Integer.MAX_VALUE) {
            throw new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "too many identical rows in a window partition");
        }
        Bytes.putInt(key.array(), key.length() - TRAILER, (int) copy);
        return key;
    }

    static boolean areCopies(Bytes key, Bytes other) {
        return Arrays.equals(key.array(), 0, key.length() - TRAILER, other.array(), 0, other.length() - TRAILER);
    }

    static boolean arePeers(Bytes key, Bytes other) {
        return Arrays.equals(key.array(), 0, orderLength(key), other.array(), 0, orderLength(other));
    }

    /** Replaces the content of {@code target} with the ordering key, which sorts just before the row's peers. */
    static Bytes order(Bytes key, Bytes target) {
        return target.set(key.array(), 0, orderLength(key));
    }

    /** Turns an ordering key into one that sorts just after the rows that have it. */
    static Bytes afterPeers(Bytes order) {
        return order.appendByte(AFTER_PEERS);
    }

    static ByteReader row(Bytes key, boolean byArrival, ByteReader reader) {
        int start = orderLength(key) + 1 + (byArrival ? Long.BYTES : 0);
        return reader.reset(key.array(), start, key.length() - TRAILER - start);
    }

    private static int orderLength(Bytes key) {
        return Bytes.intAt(key.array(), key.length() - Integer.BYTES);
    }
}
