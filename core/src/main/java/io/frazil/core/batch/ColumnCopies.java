package io.frazil.core.batch;

import static io.frazil.core.batch.Column.SHORT_VALUE;
import static io.frazil.core.batch.Column.WORDS;

import io.frazil.core.value.ShortDecimals;
import java.util.Objects;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * The loops that copy many values into a column, at addresses where it has made room for them. They check what they read.
 * Those for bytes write each value's end to {@code ends}, and return the last.
 */
final class ColumnCopies {
    private ColumnCopies() {}

    static void words(long[] values, int from, int count, long target) {
        for (int i = 0; i < count; i++) {
            MemoryUtil.putLong(target + ((long) i << 3), values[from + i]);
        }
    }

    static void repeat(long value, int count, long target) {
        for (int i = 0; i < count; i++) {
            MemoryUtil.putLong(target + ((long) i << 3), value);
        }
    }

    static void repeatEnd(int end, int count, long ends) {
        for (int i = 0; i < count; i++) {
            MemoryUtil.putInt(ends + ((long) i << 2), end);
        }
    }

    static void gatherWords(Column source, int[] rows, int count, long target) {
        long slots = source.slotsAddress();
        for (int i = 0, size = source.size(); i < count; i++) {
            long row = Objects.checkIndex(rows[i], size);
            MemoryUtil.putLong(target + ((long) i << 3), MemoryUtil.getLong(slots + (row << 3)));
        }
    }

    static int lengthOfSlices(long[] slices, int from, int count) {
        long total = 0;
        for (int i = from; i < from + count; i++) {
            total += Integer.toUnsignedLong(Slices.length(slices[i]));
        }
        return Math.toIntExact(total);
    }

    static int slices(byte[] source, long[] slices, int from, int count, Column target, long ends) {
        long data = target.dataAddress();
        int end = target.dataLength();
        for (int i = 0; i < count; i++) {
            int start = Slices.start(slices[from + i]);
            int length = Slices.length(slices[from + i]);
            if (length <= SHORT_VALUE && source.length - start >= SHORT_VALUE) {
                MemoryUtil.putLong(data + end, (long) WORDS.get(source, start));
                MemoryUtil.putLong(data + end + Long.BYTES, (long) WORDS.get(source, start + Long.BYTES));
            } else {
                MemoryUtil.copyToMemory(
                        source, Objects.checkFromIndexSize(start, length, source.length), data + end, length);
            }
            end += length;
            MemoryUtil.putInt(ends + ((long) i << 2), end);
        }
        return end;
    }

    static int pairs(long[] first, long[] second, int[] indexes, int count, Column target, long ends) {
        long data = target.dataAddress();
        int end = target.dataLength();
        for (int i = 0; i < count; i++) {
            long rest = second[indexes[i]];
            MemoryUtil.putLong(data + end, first[indexes[i]]);
            MemoryUtil.putLong(data + end + Long.BYTES, rest);
            end += (int) (rest >>> 56) & ColumnWords.LONGEST_PAIR;
            MemoryUtil.putInt(ends + ((long) i << 2), end);
        }
        return end;
    }

    static int decimals(long[] unscaled, int scale, int count, Column target, long ends) {
        long data = target.dataAddress();
        int end = target.dataLength();
        for (int i = 0; i < count; i++) {
            int length = ShortDecimals.integerBytes(unscaled[i]);
            MemoryUtil.putByte(data + end, (byte) scale);
            MemoryUtil.putLong(data + end + 1, Long.reverseBytes(unscaled[i] << (Long.SIZE - Byte.SIZE * length)));
            end += 1 + length;
            MemoryUtil.putInt(ends + ((long) i << 2), end);
        }
        return end;
    }

    static int lengthOfRows(Column source, int[] rows, int count) {
        long offsets = source.slotsAddress();
        long total = 0;
        for (int i = 0, size = source.size(); i < count; i++) {
            long slot = offsets + ((long) Objects.checkIndex(rows[i], size) << 2);
            total += MemoryUtil.getInt(slot + Integer.BYTES) - MemoryUtil.getInt(slot);
        }
        return Math.toIntExact(total);
    }

    /** Takes rows that {@link #lengthOfRows} has checked. */
    static int gatherBytes(Column source, int[] rows, int count, Column target, long ends) {
        long offsets = source.slotsAddress();
        long from = source.dataAddress();
        long to = target.dataAddress();
        int end = target.dataLength();
        for (int i = 0; i < count; i++) {
            long slot = offsets + ((long) rows[i] << 2);
            int start = MemoryUtil.getInt(slot);
            int length = MemoryUtil.getInt(slot + Integer.BYTES) - start;
            if (length <= SHORT_VALUE) {
                MemoryUtil.putLong(to + end, MemoryUtil.getLong(from + start));
                MemoryUtil.putLong(to + end + Long.BYTES, MemoryUtil.getLong(from + start + Long.BYTES));
            } else {
                MemoryUtil.copyMemory(from + start, to + end, length);
            }
            end += length;
            MemoryUtil.putInt(ends + ((long) i << 2), end);
        }
        return end;
    }
}
