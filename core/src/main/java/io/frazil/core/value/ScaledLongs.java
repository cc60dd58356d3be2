package io.frazil.core.value;

import java.math.RoundingMode;

/** Arithmetic on the unscaled integers of decimals that reports overflow as a value, so the caller can go wider. */
final class ScaledLongs {
    /** The result that does not fit. Like a NaN, it spreads through later sums and products. */
    static final long OVERFLOW = Long.MIN_VALUE;

    private ScaledLongs() {}

    static long add(long left, long right) {
        long sum = left + right;
        return left == OVERFLOW || right == OVERFLOW || ((left ^ sum) & (right ^ sum)) < 0 ? OVERFLOW : sum;
    }

    static long multiply(long left, long right) {
        long product = left * right;
        return left == OVERFLOW || Math.multiplyHigh(left, right) != product >> 63 ? OVERFLOW : product;
    }

    /** Multiplies by ten to the power of {@code count}. */
    static long addDigits(long value, int count) {
        if (count == 0 || value == 0) {
            return value;
        }
        return count > Digits.MAX_POWER ? OVERFLOW : multiply(value, Digits.powerOfTen(count));
    }

    /** Divides by ten to the power of {@code count}. */
    static long dropDigits(long value, int count, RoundingMode mode) {
        long quotient = 0;
        long rest = value;
        boolean half = count == Digits.MAX_POWER + 1 && Math.abs(value) >= 5 * Digits.powerOfTen(Digits.MAX_POWER);
        if (count <= Digits.MAX_POWER) {
            long power = Digits.powerOfTen(count);
            quotient = value / power;
            rest = value - quotient * power;
            half = 2 * Math.abs(rest) >= power;
        }
        boolean away = switch (mode) {
            case HALF_UP -> half;
            case DOWN -> false;
            case FLOOR -> rest < 0;
            case CEILING -> rest > 0;
            default -> throw new IllegalArgumentException("SQL does not round " + mode);
        };
        return away ? quotient + Long.signum(value) : quotient;
    }

    /** Long division of numbers that are not negative, carried on for {@code digits} places after the point. */
    static long divide(long dividend, long divisor, int digits, boolean roundHalfUp) {
        int stride = Digits.MAX_POWER - Digits.count(divisor);
        if (stride <= 0) {
            return OVERFLOW;
        }
        long quotient = dividend / divisor;
        long rest = dividend % divisor;
        for (int left = digits; left > 0 && quotient != OVERFLOW; left -= stride) {
            int step = Math.min(stride, left);
            rest *= Digits.powerOfTen(step);
            quotient = add(addDigits(quotient, step), rest / divisor);
            rest %= divisor;
        }
        return roundHalfUp && 2 * rest >= divisor ? add(quotient, 1) : quotient;
    }
}
