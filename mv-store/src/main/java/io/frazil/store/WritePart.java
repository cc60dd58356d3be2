package io.frazil.store;

import io.frazil.core.bytes.Bytes;

/**
 * A stretch of a transaction's changes to one table, numbered from 0 as they were made. A change is a row that was added
 * or removed, in the form of {@link io.frazil.core.batch.RowForm#writeChanges}, so those of one key alternate.
 */
interface WritePart {
    int NONE = -1;

    /** The changes by key, and within a key as they were made. Each serves one reader. */
    interface Sorted {
        int size();

        /** The rank of the first change whose key is not below the given one. */
        int firstAtLeast(byte[] key, int length);

        /** Reads the change of a rank, and returns its number. */
        int read(int rank, Bytes key, Bytes change);
    }

    /** The first {@code count} changes of a part. */
    record Prefix(WritePart part, int count) {}

    /** Reads the newest change of {@code key} among the first {@code count}, and returns its number or {@link #NONE}. */
    int newest(Bytes key, int count, Bytes change);

    /** The first {@code count} changes, and perhaps later ones. */
    Sorted sorted(int count);

    long memoryBytes();

    static boolean adds(Bytes change) {
        // The weight is a signed varint, whose lowest bit is the sign.
        return (change.byteAt(0) & 1) == 0;
    }

    /** Replaces the content of {@code row} with the row of a change, and returns it. */
    static Bytes rowOf(Bytes change, Bytes row) {
        return row.set(change.array(), 1, change.length() - 1);
    }
}
