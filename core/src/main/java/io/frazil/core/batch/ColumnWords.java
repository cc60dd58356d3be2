package io.frazil.core.batch;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.ShortDecimals;
import java.util.Arrays;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * A whole column as arrays of words, for loops that compare many values. Reading a column through its addresses, which
 * stay in registers, costs a fraction of reading it value by value.
 */
public final class ColumnWords {
    /** The most bytes that a pair of words holds. */
    public static final int LONGEST_PAIR = 2 * Long.BYTES - 1;

    /** The second word of a null. */
    public static final long NULL = -1;

    /** The second word of a value that has too many bytes. */
    public static final long TOO_LONG = -2;

    private ColumnWords() {}

    /** Copies a column of words. A null is 0. */
    public static void words(Column column, long[] target) {
        long slots = column.slotsAddress();
        for (int row = 0, size = column.size(); row < size; row++) {
            target[row] = MemoryUtil.getLong(slots + ((long) row << 3));
        }
    }

    /** Gives the unscaled integers of numerics, or returns false unless all are small and have {@code scale}. A null is 0. */
    public static boolean unscaled(Column column, int scale, long[] target) {
        long slots = column.slotsAddress();
        long data = column.dataAddress();
        boolean uniform = true;
        for (int row = 0, start = 0, size = column.size(); row < size; row++) {
            int end = MemoryUtil.getInt(slots + ((row + 1L) << 2));
            long stored = Long.reverseBytes(MemoryUtil.getLong(data + start));
            uniform &= end == start || ShortDecimals.scale(stored, end - start) == scale;
            target[row] = ShortDecimals.unscaled(stored, end - start);
            start = end;
        }
        return uniform;
    }

    /** Gives two words for each value of any type. Pairs are equal if the values are identical, or both too long. */
    public static void pairs(Column column, long[] first, long[] second) {
        int size = column.size();
        if (column.isWord()) {
            words(column, first);
            Arrays.fill(second, 0, size, 0);
        } else {
            long slots = column.slotsAddress();
            long data = column.dataAddress();
            for (int row = 0, start = 0; row < size; row++) {
                int end = MemoryUtil.getInt(slots + ((row + 1L) << 2));
                first[row] = firstWord(MemoryUtil.getLong(data + start), end - start);
                second[row] = secondWord(MemoryUtil.getLong(data + start + Long.BYTES), end - start);
                start = end;
            }
        }
        for (int row = 0; column.mayHaveNulls() && row < size; row++) {
            if (column.isNull(row)) {
                second[row] = NULL;
            }
        }
    }

    /** The words that {@link #pairs} gives for a value of bytes. */
    public static long[] pairOf(byte[] source, int offset, int length) {
        byte[] padded = new byte[2 * Long.BYTES];
        System.arraycopy(source, offset, padded, 0, Math.min(length, padded.length));
        return new long[] {
            firstWord(Long.reverseBytes(Bytes.longAt(padded, 0)), length),
            secondWord(Long.reverseBytes(Bytes.longAt(padded, Long.BYTES)), length)
        };
    }

    /** Gives 0 for each value of bytes that is that of a pair, which is not too long, and otherwise another word. */
    public static void differences(Column column, long[] pair, long[] target) {
        long slots = column.slotsAddress();
        long data = column.dataAddress();
        int length = (int) (pair[1] >>> 56);
        long first = pair[0];
        long second = pair[1];
        long firstMask = lowBytes(Math.min(length, Long.BYTES));
        long secondMask = lowBytes(Math.max(0, length - Long.BYTES));
        for (int row = 0, start = 0, size = column.size(); row < size; row++) {
            int end = MemoryUtil.getInt(slots + ((row + 1L) << 2));
            target[row] = ((MemoryUtil.getLong(data + start) ^ first) & firstMask)
                    | ((MemoryUtil.getLong(data + start + Long.BYTES) ^ second) & secondMask)
                    | ((end - start) ^ length);
            start = end;
        }
    }

    private static long firstWord(long stored, int length) {
        return stored & lowBytes(Math.min(length, Long.BYTES));
    }

    /** The rest of the bytes, under their number. */
    private static long secondWord(long stored, int length) {
        return length > LONGEST_PAIR
                ? TOO_LONG
                : (stored & lowBytes(Math.max(0, length - Long.BYTES))) | ((long) length << 56);
    }

    private static long lowBytes(int count) {
        int halfShift = count * (Byte.SIZE / 2);
        return ~(-1L << halfShift << halfShift);
    }
}
