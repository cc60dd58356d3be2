package io.frazil.executor.state;

import java.util.Arrays;

/** A bit for each entry. Unlike in {@link java.util.BitSet}, clearing the highest one does not search for the next. */
final class Flags {
    private long[] words = {};

    boolean get(int entry) {
        return entry >> 6 < words.length && (words[entry >> 6] & 1L << entry) != 0;
    }

    void set(int entry) {
        if (entry >> 6 >= words.length) {
            words = Arrays.copyOf(words, 2 * (entry >> 6) + 1);
        }
        words[entry >> 6] |= 1L << entry;
    }

    void set(int entry, boolean value) {
        if (value) {
            set(entry);
        } else {
            clear(entry);
        }
    }

    void clear(int entry) {
        if (entry >> 6 < words.length) {
            words[entry >> 6] &= ~(1L << entry);
        }
    }

    long memoryBytes() {
        return (long) Long.BYTES * words.length;
    }

    void clear() {
        words = new long[0];
    }
}
