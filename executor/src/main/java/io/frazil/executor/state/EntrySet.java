package io.frazil.executor.state;

import java.util.Arrays;

/** A set of entry numbers in the order they were added, which is listed and cleared at a cost that follows its size. */
public final class EntrySet {
    private final IntList members = new IntList();
    private long[] bits = {};

    public void add(int entry) {
        int word = entry >> 6;
        if (word >= bits.length) {
            bits = Arrays.copyOf(bits, 2 * word + 1);
        }
        if ((bits[word] & (1L << entry)) == 0) {
            bits[word] |= 1L << entry;
            members.add(entry);
        }
    }

    public int size() {
        return members.size();
    }

    public int get(int index) {
        return members.get(index);
    }

    /** Removes the last {@code count} members. */
    void removeLast(int count) {
        for (int i = 0; i < count; i++) {
            int entry = members.removeLast();
            bits[entry >> 6] &= ~(1L << entry);
        }
    }

    public void clear() {
        while (!members.isEmpty()) {
            bits[members.removeLast() >> 6] = 0;
        }
    }

    public long memoryBytes() {
        return members.memoryBytes() + (long) Long.BYTES * bits.length;
    }
}
