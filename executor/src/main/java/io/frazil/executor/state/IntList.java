package io.frazil.executor.state;

import java.util.Arrays;

/** A growable list of ints. */
public final class IntList {
    private static final int[] EMPTY = {};

    private int[] values = EMPTY;
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return values[index];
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
}
