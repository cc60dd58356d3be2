package io.frazil.executor.topn;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Reads a short, sorted list of rows in place. Each copy of a row is the length of its sort key and that of its ordering
 * key, as varints, and then the sort key, which is the ordering key followed by the row.
 */
final class PackedRows {
    private final ByteReader reader = new ByteReader();
    /** Where each row starts, and then where the last one ends. */
    private final int[] starts;

    private final int[] keyStarts;
    private final int[] rowStarts;
    private byte[] array = {};
    private int size;

    PackedRows(int capacity) {
        starts = new int[capacity + 1];
        keyStarts = new int[capacity];
        rowStarts = new int[capacity];
    }

    static void append(Bytes sortKey, int orderLength, Bytes out) {
        out.appendVarint(sortKey.length()).appendVarint(orderLength).append(sortKey);
    }

    /** Borrows the array of {@code in}. */
    PackedRows read(ByteReader in) {
        array = in.array();
        for (size = 0; in.hasRemaining(); size++) {
            starts[size] = in.position();
            int keyLength = (int) in.readVarint();
            int orderLength = (int) in.readVarint();
            keyStarts[size] = in.skip(keyLength);
            rowStarts[size] = keyStarts[size] + orderLength;
        }
        starts[size] = in.position();
        return this;
    }

    int size() {
        return size;
    }

    /** Whether the last row's ordering key is less than this one. */
    boolean endsBefore(Bytes orderKey) {
        int last = size - 1;
        return Arrays.compareUnsigned(array, keyStarts[last], rowStarts[last], orderKey.array(), 0, orderKey.length())
                < 0;
    }

    /** How many rows are not after this sort key. */
    int countUpTo(Bytes sortKey) {
        int count = size;
        while (count > 0 && compare(count - 1, sortKey.array(), 0, sortKey.length()) > 0) {
            count--;
        }
        return count;
    }

    int compare(int index, PackedRows other, int otherIndex) {
        return compare(index, other.array, other.keyStarts[otherIndex], other.starts[otherIndex + 1]);
    }

    /** Appends a range of the rows in their packed form. */
    void copy(int from, int to, Bytes out) {
        out.append(array, starts[from], starts[to] - starts[from]);
    }

    /** A shared reader of the row form. */
    ByteReader row(int index) {
        return reader.reset(array, rowStarts[index], starts[index + 1] - rowStarts[index]);
    }

    private int compare(int index, byte[] key, int from, int to) {
        return Arrays.compareUnsigned(array, keyStarts[index], starts[index + 1], key, from, to);
    }
}
