package io.frazil.store;

import io.frazil.core.bytes.Bytes;

/** The keys of one relation or state. All spaces of an owner are adjacent, so one range deletion drops them. */
record Space(long owner, int number) {
    static final int PREFIX_LENGTH = Long.BYTES;
    private static final int NUMBER_BITS = 24;

    Space {
        if (number < 0 || number >> NUMBER_BITS != 0) {
            throw new IllegalArgumentException("space number " + number);
        }
    }

    static long ownerOf(byte[] storedKey) {
        return Bytes.longAt(storedKey, 0) >>> NUMBER_BITS;
    }

    /** The least stored key of an owner. */
    static byte[] startOf(long owner) {
        return new Space(owner, 0).stored(new byte[0]);
    }

    long prefix() {
        return owner << NUMBER_BITS | number;
    }

    byte[] stored(byte[] key) {
        return new Bytes(PREFIX_LENGTH + key.length)
                .appendLong(prefix())
                .append(key)
                .array();
    }

    /** The least stored key beyond this space. */
    byte[] end() {
        return new Bytes(PREFIX_LENGTH).appendLong(prefix() + 1).array();
    }
}
