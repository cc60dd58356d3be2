package io.frazil.core.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Quotients and remainders of decimals. Each result replaces the dividend. */
final class DecimalDivision {
    private static final int SIGNIFICANT_DIGITS = 16;
    private static final int MAX_QUOTIENT_SCALE = 1000;

    /** PostgreSQL holds digits in groups of four, and the scale of its quotients shows it. */
    private static final int GROUP = 4;

    private DecimalDivision() {}

    static int quotientScale(Decimal dividend, Decimal divisor) {
        if (!dividend.isFinite() || !divisor.isFinite()) {
            return 0;
        }
        int weight = weight(dividend) - weight(divisor) - (firstGroup(dividend) <= firstGroup(divisor) ? 1 : 0);
        int scale = Math.max(SIGNIFICANT_DIGITS - weight * GROUP, Math.max(dividend.scale(), divisor.scale()));
        return Math.min(scale, MAX_QUOTIENT_SCALE);
    }

    static Decimal divide(Decimal dividend, Decimal divisor, int scale, RoundingMode mode) {
        requireNotZero(dividend, divisor);
        if (!dividend.isFinite() || !divisor.isFinite()) {
            return dividend.setDouble(dividend.standIn() / divisor.standIn());
        }
        int digits = scale - dividend.scale() + divisor.scale();
        if (dividend.isCompact() && divisor.isCompact() && digits >= 0) {
            long quotient = ScaledLongs.divide(
                    Math.abs(dividend.unscaled()), Math.abs(divisor.unscaled()), digits, mode == RoundingMode.HALF_UP);
            if (quotient != ScaledLongs.OVERFLOW) {
                return dividend.set(quotient * dividend.signum() * divisor.signum(), scale);
            }
        }
        return dividend.set(dividend.toBigDecimal().divide(divisor.toBigDecimal(), scale, mode));
    }

    static Decimal remainder(Decimal dividend, Decimal divisor) {
        requireNotZero(dividend, divisor);
        if (!dividend.isFinite() || divisor.isNaN()) {
            return dividend.setNaN();
        }
        if (divisor.isInfinite()) {
            return dividend;
        }
        int scale = Math.max(dividend.scale(), divisor.scale());
        long left = dividend.unscaledAt(scale);
        long right = divisor.unscaledAt(scale);
        if (left != ScaledLongs.OVERFLOW && right != ScaledLongs.OVERFLOW) {
            return dividend.set(left % right, scale);
        }
        return dividend.set(
                dividend.toBigDecimal().remainder(divisor.toBigDecimal()).setScale(scale));
    }

    /** {@link BigDecimal#stripTrailingZeros} divides once for each zero, which takes seconds for {@code 1e100000}. */
    static BigDecimal withLeastScale(BigDecimal value) {
        BigDecimal least = value;
        for (int zeros = Integer.highestOneBit(value.scale()); zeros > 0; zeros /= 2) {
            BigDecimal shorter = least.setScale(Math.max(0, least.scale() - zeros), RoundingMode.DOWN);
            least = shorter.compareTo(least) == 0 ? shorter : least;
        }
        return least;
    }

    private static void requireNotZero(Decimal dividend, Decimal divisor) {
        if (divisor.signum() == 0 && !dividend.isNaN()) {
            throw new SqlException(SqlState.DIVISION_BY_ZERO, "division by zero");
        }
    }

    /** The power of 10,000 of the first group that is not zero. */
    private static int weight(Decimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(value.integerDigits() - 1, GROUP);
    }

    private static long firstGroup(Decimal value) {
        int shift = weight(value) * GROUP;
        if (!value.isCompact()) {
            return value.toBigDecimal().abs().scaleByPowerOfTen(-shift).longValue();
        }
        long magnitude = Math.abs(value.unscaled());
        int dropped = value.scale() + shift;
        return dropped < 0
                ? ScaledLongs.addDigits(magnitude, -dropped)
                : ScaledLongs.dropDigits(magnitude, dropped, RoundingMode.DOWN);
    }
}
