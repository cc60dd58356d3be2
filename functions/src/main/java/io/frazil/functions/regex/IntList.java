package io.frazil.functions.regex;

import java.util.Arrays;

/** A list of ints that can be used again. It must not change while it is the key of a map. */
final class IntList {
    private int[] values;
    private int size;

    IntList() {
        this(new int[8], 0);
    }

    private IntList(int[] values, int size) {
        this.values = values;
        this.size = size;
    }

    IntList copy() {
        return new IntList(Arrays.copyOf(values, size), size);
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int get(int index) {
        return values[index];
    }

    void set(int index, int value) {
        values[index] = value;
    }

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size + 1);
        }
        values[size++] = value;
    }

    int removeLast() {
        return values[--size];
    }

    void truncate(int newSize) {
        size = newSize;
    }

    void sortFrom(int index) {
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
