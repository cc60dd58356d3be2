package io.frazil.executor.temporal;

import java.util.Arrays;

/** Sorts longs that lie close together in a few linear passes, which is several times faster than comparing them. */
final class RadixSort {
    private static final int DIGIT_BITS = 11;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private int[] starts = {};
    private long[] scratch = {};

    /** Sorts the first {@code count} values, whose lowest {@code ascendingBits} bits are in order already. */
    void sort(long[] values, int count, int ascendingBits) {
        if (count < DIGITS / 4) {
            Arrays.sort(values, 0, count);
            return;
        }
        long least = values[0];
        long greatest = values[0];
        boolean sorted = true;
        for (int i = 1; i < count; i++) {
            sorted &= values[i] >= greatest;
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        long base = least & (-1L << ascendingBits);
        int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - base);
        for (int shift = ascendingBits; !sorted && shift < bits; shift += DIGIT_BITS) {
            sortByDigit(values, count, base, shift);
        }
    }

    private void sortByDigit(long[] values, int count, long base, int shift) {
        if (scratch.length < count) {
            scratch = new long[values.length];
            starts = new int[DIGITS + 1];
        }
        Arrays.fill(starts, 0);
        for (int i = 0; i < count; i++) {
            starts[digit(values[i] - base, shift) + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int i = 0; i < count; i++) {
            scratch[starts[digit(values[i] - base, shift)]++] = values[i];
        }
        System.arraycopy(scratch, 0, values, 0, count);
    }

    private static int digit(long value, int shift) {
        return (int) (value >>> shift) & (DIGITS - 1);
    }
}
