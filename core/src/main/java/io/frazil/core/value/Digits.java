package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;
import java.util.stream.LongStream;

/** Decimal digits of longs, without strings. */
public final class Digits {
    /** The greatest power of ten that a long holds. */
    public static final int MAX_POWER = 18;

    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(MAX_POWER + 1).toArray();

    private Digits() {}

    public static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** The number of digits of a value that is not negative. Zero has none. */
    public static int count(long value) {
        // 1233 / 4096 is just over the logarithm of 2.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return value >= POWERS[estimate] ? estimate + 1 : estimate;
    }

    public static void append(long value, Bytes out) {
        appendPadded(value, 1, out);
    }

    /** Appends a minus sign if there is one, then at least {@code width} digits. */
    public static void appendPadded(long value, int width, Bytes out) {
        if (value < 0) {
            out.appendByte('-');
        }
        int length = Math.max(width, value == Long.MIN_VALUE ? MAX_POWER + 1 : count(Math.abs(value)));
        int start = out.extend(length);
        byte[] array = out.array();
        long rest = value < 0 ? value : -value;
        for (int at = start + length - 1; at >= start; at--) {
            array[at] = (byte) ('0' - rest % 10);
            rest /= 10;
        }
    }
}
