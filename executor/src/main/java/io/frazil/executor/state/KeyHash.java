package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;

/** The hash of a key. It decides key groups, which are stored, so it can never change. */
final class KeyHash {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    private static final long FINISHER = 0xd6e8feb86659fd93L;

    private KeyHash() {}

    static int of(Bytes key) {
        return of(key.array(), 0, key.length());
    }

    static int of(byte[] key, int offset, int length) {
        long hash = length;
        int end = offset + length;
        int at = offset;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = absorb(hash, Bytes.longAt(key, at));
        }
        long tail = 0;
        for (; at < end; at++) {
            tail = (tail << 8) | (key[at] & 0xff);
        }
        return scatter(absorb(hash, tail));
    }

    /** A number whose every bit depends on all of {@code value}. */
    private static int scatter(long value) {
        long mixed = value * FINISHER;
        return (int) (((mixed ^ (mixed >>> 32)) * FINISHER) >>> 32);
    }

    /** Which of the 256 key groups a hash belongs to. */
    static byte keyGroup(int hash) {
        return (byte) (hash >>> 24);
    }

    private static long absorb(long hash, long word) {
        long mixed = (hash ^ word) * GOLDEN_RATIO;
        return mixed ^ (mixed >>> 29);
    }
}
