package io.frazil.core.bytes;

import java.util.Arrays;

/** A growable list of ints. It is compared by content, so it must not change while it is the key of a map. */
public final class IntList {
    private static final int[] EMPTY = {};

    private int[] values = EMPTY;
    private int size;

    public IntList copy() {
        IntList copy = new IntList();
        copy.values = Arrays.copyOf(values, size);
        copy.size = size;
        return copy;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return values[index];
    }

    public void set(int index, int value) {
        values[index] = value;
    }

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Math.max(8, 2 * size));
        }
        values[size++] = value;
    }

    public int removeLast() {
        return values[--size];
    }

    /** Empties the list and keeps its memory. */
    public void clear() {
        size = 0;
    }

    public long memoryBytes() {
        return (long) Integer.BYTES * values.length;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void sortFrom(int index) {
        Arrays.sort(values, index, size);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof IntList list && Arrays.equals(values, 0, size, list.values, 0, list.size);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < size; i++) {
            hash = Integer.rotateLeft((hash + values[i]) * 0x9e3779b1, 15);
        }
        return hash;
    }
}
