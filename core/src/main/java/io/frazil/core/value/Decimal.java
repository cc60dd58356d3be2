package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A reusable {@code numeric}: NaN, an infinity, or an unscaled integer with a scale that is never negative.
 *
 * <p>Operations change this value and return it, so a sum is {@code out.set(left).add(right)}. They follow PostgreSQL
 * in scale, rounding and errors, and allocate nothing while the unscaled integer fits a long.
 *
 * <p>The stored form is one byte, the scale or a marker, then the unscaled integer in as few two's complement bytes as
 * hold it, high first.
 */
public final class Decimal {
    /** The most digits after the point. */
    public static final int MAX_SCALE = 16383;

    /** The most digits before the point. */
    public static final int MAX_INTEGER_DIGITS = 131072;

    static final int TWO_BYTE_SCALE = 252;
    private static final int FINITE = 0;
    private static final int NEGATIVE_INFINITY = 253;
    private static final int POSITIVE_INFINITY = 254;
    private static final int NAN = 255;

    private int special;
    private int scale;
    private long unscaled;
    /** The value, only if {@link #unscaled} cannot hold it. */
    private @Nullable BigDecimal large;

    public Decimal read(Bytes stored) {
        return read(stored.array(), 0, stored.length());
    }

    public Decimal read(byte[] stored, int offset, int length) {
        int end = offset + length;
        int at = offset + 1;
        int newScale = stored[offset] & 0xff;
        if (newScale > TWO_BYTE_SCALE) {
            return setSpecial(newScale);
        }
        if (newScale == TWO_BYTE_SCALE) {
            newScale = (stored[at] << 8) | (stored[at + 1] & 0xff);
            at += 2;
        }
        if (end - at > Long.BYTES) {
            return set(new BigDecimal(new BigInteger(stored, at, end - at), newScale));
        }
        long value = at < end ? stored[at] : 0;
        for (int i = at + 1; i < end; i++) {
            value = (value << 8) | (stored[i] & 0xff);
        }
        return set(value, newScale);
    }

    /** Reads a stored form as {@link ShortDecimals} does, and returns false if that cannot. */
    public boolean readShort(long stored, int length) {
        int newScale = ShortDecimals.scale(stored, length);
        if (newScale < 0) {
            return false;
        }
        special = FINITE;
        scale = newScale;
        unscaled = ShortDecimals.unscaled(stored, length);
        large = null;
        return true;
    }

    /** Appends the stored form. */
    public void write(Bytes out) {
        if (special != FINITE) {
            out.appendByte(special);
            return;
        }
        if (scale < TWO_BYTE_SCALE) {
            out.appendByte(scale);
        } else {
            out.appendByte(TWO_BYTE_SCALE).appendShort(scale);
        }
        if (large != null) {
            out.append(large.unscaledValue().toByteArray());
        } else if (unscaled != 0) {
            int length = ShortDecimals.integerBytes(unscaled);
            int at = out.extend(Long.BYTES);
            Bytes.putLong(out.array(), at, unscaled << (64 - 8 * length));
            out.truncate(at + length);
        }
    }

    public Decimal set(Decimal other) {
        special = other.special;
        scale = other.scale;
        unscaled = other.unscaled;
        large = other.large;
        return this;
    }

    public Decimal set(long value) {
        return set(value, 0);
    }

    /** Becomes {@code newUnscaled} divided by ten to the power of {@code newScale}. */
    public Decimal set(long newUnscaled, int newScale) {
        if (newUnscaled == ScaledLongs.OVERFLOW || newScale < 0 || newScale > MAX_SCALE) {
            return set(BigDecimal.valueOf(newUnscaled, newScale));
        }
        special = FINITE;
        scale = newScale;
        unscaled = newUnscaled;
        large = null;
        return this;
    }

    /** Takes a value with its scale, or with scale 0 if that is negative. Refuses one beyond the limits. */
    public Decimal set(BigDecimal value) {
        if (value.scale() > MAX_SCALE || hasTooManyDigits(value)) {
            throw overflow();
        }
        BigDecimal exact = value.scale() < 0 ? value.setScale(0) : value;
        BigInteger digits = exact.unscaledValue();
        boolean fits = digits.bitLength() < Long.SIZE && digits.longValue() != ScaledLongs.OVERFLOW;
        special = FINITE;
        scale = exact.scale();
        unscaled = fits ? digits.longValue() : 0;
        large = fits ? null : exact;
        return this;
    }

    /** Converts as the cast from {@code double precision} does: to 15 significant digits. */
    public Decimal setDouble(double value) {
        return setSignificant(value, 15);
    }

    /** Converts as the cast from {@code real} does: to 6 significant digits. */
    public Decimal setFloat(float value) {
        return setSignificant(value, 6);
    }

    public Decimal setNaN() {
        return setSpecial(NAN);
    }

    /** Becomes the infinity that has the sign of {@code sign}. */
    public Decimal setInfinity(int sign) {
        return setSpecial(sign < 0 ? NEGATIVE_INFINITY : POSITIVE_INFINITY);
    }

    /** Reads PostgreSQL's input syntax, or refuses it with PostgreSQL's error. */
    public Decimal parse(byte[] text, int offset, int length) {
        DecimalText.parse(text, offset, length, this);
        return this;
    }

    /** Appends the text, which never has an exponent. */
    public void format(Bytes out) {
        DecimalText.format(this, out);
    }

    /** Appends the digits of the unscaled integer of a finite value, without a sign. */
    public void appendDigits(Bytes out) {
        if (large == null) {
            Digits.append(Math.abs(unscaled), out);
        } else {
            out.appendUtf8(large.unscaledValue().abs().toString());
        }
    }

    public boolean isFinite() {
        return special == FINITE;
    }

    public boolean isNaN() {
        return special == NAN;
    }

    public boolean isInfinite() {
        return special != FINITE && special != NAN;
    }

    /** Whether the value is finite and {@link #unscaled()} holds it. */
    public boolean isCompact() {
        return special == FINITE && large == null;
    }

    /** The unscaled integer of a compact value. It is never the least long, so it can be negated. */
    public long unscaled() {
        return unscaled;
    }

    /** The number of digits after the point. */
    public int scale() {
        return scale;
    }

    /** The sign: -1, 0 or 1. NaN, which is greater than all else, has 1. */
    public int signum() {
        if (special != FINITE) {
            return special == NEGATIVE_INFINITY ? -1 : 1;
        }
        return large == null ? Long.signum(unscaled) : large.signum();
    }

    /** For a finite value other than zero, the digits before the point: 3 for 123.4, 0 for 0.5 and -1 for 0.05. */
    public int integerDigits() {
        return (large == null ? Digits.count(Math.abs(unscaled)) : large.precision()) - scale;
    }

    /** The value, which must be finite. */
    public BigDecimal toBigDecimal() {
        if (special != FINITE) {
            throw new IllegalStateException(this + " is not finite");
        }
        return large == null ? BigDecimal.valueOf(unscaled, scale) : large;
    }

    /** The nearest double, which is infinite or zero if the value is beyond the range of doubles. */
    public double toDouble() {
        if (isCompact() && Math.abs(unscaled) < 1L << 53 && scale <= Digits.MAX_POWER) {
            return unscaled / (double) Digits.powerOfTen(scale);
        }
        return Double.parseDouble(toString());
    }

    /** Rounds as the cast to {@code bigint} does, with its errors. */
    public long toLong() {
        return toLong(Long.MIN_VALUE, Long.MAX_VALUE, "bigint");
    }

    /** Rounds as the cast to the integer type with the given range and name does, with its errors. */
    public long toLong(long least, long greatest, String typeName) {
        if (special != FINITE) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot convert " + (isNaN() ? "NaN" : "infinity") + " to " + typeName);
        }
        long value;
        boolean fits = true;
        if (large == null) {
            value = ScaledLongs.dropDigits(unscaled, scale, RoundingMode.HALF_UP);
        } else {
            BigInteger whole = large.setScale(0, RoundingMode.HALF_UP).unscaledValue();
            fits = whole.bitLength() < Long.SIZE;
            value = whole.longValue();
        }
        if (!fits || value < least || value > greatest) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, typeName + " out of range");
        }
        return value;
    }

    /** Orders by value alone, with NaN last. */
    public int compare(Decimal other) {
        if (special != FINITE || other.special != FINITE) {
            return Integer.compare(rank(), other.rank());
        }
        int common = Math.max(scale, other.scale);
        long left = unscaledAt(common);
        long right = other.unscaledAt(common);
        return left != ScaledLongs.OVERFLOW && right != ScaledLongs.OVERFLOW
                ? Long.compare(left, right)
                : toBigDecimal().compareTo(other.toBigDecimal());
    }

    public Decimal negate() {
        if (special != FINITE) {
            return isNaN() ? this : setInfinity(-signum());
        }
        return large == null ? set(-unscaled, scale) : set(large.negate());
    }

    public Decimal abs() {
        return signum() < 0 ? negate() : this;
    }

    public Decimal add(Decimal other) {
        return addSigned(other, 1);
    }

    public Decimal subtract(Decimal other) {
        return addSigned(other, -1);
    }

    public Decimal multiply(Decimal other) {
        if (special != FINITE || other.special != FINITE) {
            return setNotFinite(standIn() * other.standIn());
        }
        int newScale = scale + other.scale;
        if (large == null && other.large == null && newScale <= MAX_SCALE) {
            long product = ScaledLongs.multiply(unscaled, other.unscaled);
            if (product != ScaledLongs.OVERFLOW) {
                return set(product, newScale);
            }
        }
        BigDecimal product = toBigDecimal().multiply(other.toBigDecimal());
        return set(product.setScale(Math.min(newScale, MAX_SCALE), RoundingMode.HALF_UP));
    }

    /** Divides, to at least 16 significant digits and at least the scale of either operand. */
    public Decimal divide(Decimal divisor) {
        return divide(divisor, DecimalDivision.quotientScale(this, divisor), RoundingMode.HALF_UP);
    }

    /** Divides to a given scale, rounding {@code HALF_UP} or {@code DOWN}. */
    public Decimal divide(Decimal divisor, int newScale, RoundingMode mode) {
        return DecimalDivision.divide(this, divisor, newScale, mode);
    }

    /** Becomes what is left after division, which has the sign of this value. */
    public Decimal remainder(Decimal divisor) {
        return DecimalDivision.remainder(this, divisor);
    }

    /** Rounds half away from zero. The scale becomes {@code digits}, or 0 if that is negative. */
    public Decimal round(int digits) {
        return round(digits, RoundingMode.HALF_UP);
    }

    /** As {@link #round(int)}, towards zero. */
    public Decimal truncate(int digits) {
        return round(digits, RoundingMode.DOWN);
    }

    /** As {@link #round(int)}, with {@code HALF_UP}, {@code DOWN}, {@code FLOOR} or {@code CEILING}. */
    public Decimal round(int digits, RoundingMode mode) {
        if (special != FINITE || digits == scale) {
            return this;
        }
        int kept = Math.max(-MAX_INTEGER_DIGITS - 1, Math.min(digits, MAX_SCALE));
        if (large == null) {
            long rounded = kept > scale
                    ? unscaledAt(kept)
                    : ScaledLongs.addDigits(ScaledLongs.dropDigits(unscaled, scale - kept, mode), Math.max(0, -kept));
            if (rounded != ScaledLongs.OVERFLOW) {
                return set(rounded, Math.max(0, kept));
            }
        }
        return set(toBigDecimal().setScale(kept, mode));
    }

    /** Lowers the scale as far as it can without changing the value. */
    public Decimal trimScale() {
        if (large != null) {
            return set(DecimalDivision.withLeastScale(large));
        }
        while (scale > 0 && unscaled % 10 == 0) {
            unscaled /= 10;
            scale--;
        }
        return this;
    }

    /** Rounds to the scale of a numeric type that has one, and refuses a value that its precision cannot hold. */
    public Decimal fit(SqlType type) {
        if (!type.hasPrecision() || isNaN()) {
            return this;
        }
        int room = type.precision() - type.scale();
        if (isInfinite() || (round(type.scale()).signum() != 0 && integerDigits() > room)) {
            String reason = isInfinite()
                    ? "cannot hold an infinite value."
                    : "must round to an absolute value less than " + (room == 0 ? "1" : "10^" + room) + ".";
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "numeric field overflow")
                    .withDetail(
                            "A field with precision " + type.precision() + ", scale " + type.scale() + " " + reason);
        }
        return this;
    }

    @Override
    public String toString() {
        Bytes text = new Bytes();
        format(text);
        return text.toString();
    }

    public static SqlException overflow() {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
    }

    /** The unscaled integer at a scale that is no less than this value's, or {@link ScaledLongs#OVERFLOW}. */
    long unscaledAt(int newScale) {
        return large == null ? ScaledLongs.addDigits(unscaled, newScale - scale) : ScaledLongs.OVERFLOW;
    }

    /** A double that behaves as this value does in arithmetic with NaN or an infinity. */
    double standIn() {
        return special == FINITE ? signum() : isNaN() ? Double.NaN : signum() * Double.POSITIVE_INFINITY;
    }

    private Decimal addSigned(Decimal other, int sign) {
        if (special != FINITE || other.special != FINITE) {
            return setNotFinite(standIn() + sign * other.standIn());
        }
        int common = Math.max(scale, other.scale);
        long sum = ScaledLongs.add(unscaledAt(common), sign * other.unscaledAt(common));
        if (sum != ScaledLongs.OVERFLOW) {
            return set(sum, common);
        }
        BigDecimal addend = other.toBigDecimal();
        return set(toBigDecimal().add(sign < 0 ? addend.negate() : addend));
    }

    private Decimal setSignificant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return setNotFinite(value);
        }
        // A short decimal that converts back to the same double is what rounding to that many digits would find.
        int places = digits / 3;
        double power = (double) Digits.powerOfTen(places);
        double scaled = Math.rint(value * power);
        if (Math.abs(scaled) < (double) Digits.powerOfTen(digits) && scaled / power == value) {
            return set((long) scaled, places).trimScale();
        }
        return set(new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros());
    }

    private Decimal setNotFinite(double value) {
        return Double.isNaN(value) ? setNaN() : setInfinity(value < 0 ? -1 : 1);
    }

    private Decimal setSpecial(int marker) {
        set(0, 0);
        special = marker;
        return this;
    }

    private int rank() {
        return special == NEGATIVE_INFINITY ? -1 : special;
    }

    private static boolean hasTooManyDigits(BigDecimal value) {
        // Counting digits is costly, and a digit takes more than three bits.
        long mostDigits = value.unscaledValue().bitLength() / 3 + 1L - value.scale();
        return mostDigits > MAX_INTEGER_DIGITS
                && value.signum() != 0
                && (long) value.precision() - value.scale() > MAX_INTEGER_DIGITS;
    }
}
