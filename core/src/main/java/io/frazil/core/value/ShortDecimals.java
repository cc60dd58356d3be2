package io.frazil.core.value;

/**
 * The stored form of a {@link Decimal} without an object or a loop, for the numbers that most columns hold. It is read
 * from a word that has its first eight bytes, the first highest.
 */
public final class ShortDecimals {
    /** The most bytes that a small scale and an unscaled long take. */
    public static final int LONGEST = 1 + Long.BYTES;

    private ShortDecimals() {}

    /** The scale, or -1 if the form is longer than a word or is not that of an ordinary number. */
    public static int scale(long stored, int length) {
        int found = (int) (stored >>> 56);
        return length > Long.BYTES || found >= Decimal.TWO_BYTE_SCALE ? -1 : found;
    }

    /** The unscaled integer of a form that has a {@link #scale}. */
    public static long unscaled(long stored, int length) {
        return length <= 1 ? 0 : stored << Byte.SIZE >> (72 - Byte.SIZE * length);
    }

    /** How many bytes follow a small scale: the low ones of the unscaled integer, high first. */
    public static int integerBytes(long unscaled) {
        return unscaled == 0 ? 0 : (72 - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) >> 3;
    }
}
