package io.frazil.functions.math;

import io.frazil.core.value.Decimal;
import io.frazil.functions.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Roots, powers and logarithms of numeric. As in PostgreSQL 15, a result has the scale that gives it about 16 significant
 * digits, judged from an estimate of its size, and never less than an argument's scale.
 */
public final class NumericPowers {
    private static final int SIGNIFICANT_DIGITS = 16;
    private static final int MAX_SCALE = 1000;
    private static final double LOG10_E = 0.434294481903252;
    /** An exponential whose exponent reaches this is refused, or is zero. */
    private static final double EXPONENT_LIMIT = 6000;

    private static final BigDecimal NEAR_ONE = new BigDecimal("0.1");

    private NumericPowers() {}

    @Scalar("sqrt(numeric) -> numeric")
    public static void squareRoot(Decimal value, Decimal out) {
        Domains.checkSquareRoot(value.signum());
        if (!value.isFinite()) {
            out.set(value);
            return;
        }
        int groupsOfFour = value.signum() == 0 ? 0 : Math.floorDiv(value.integerDigits() - 1, 4);
        out.set(BigPowers.squareRoot(value.toBigDecimal(), resultScale(2 * groupsOfFour + 1, value.scale())));
    }

    @Scalar("exp(numeric) -> numeric")
    public static void exp(Decimal value, Decimal out) {
        if (!value.isFinite()) {
            out.setDouble(StrictMath.exp(value.toDouble()));
            return;
        }
        double size = value.toDouble();
        if (isWithinLimit(size, out)) {
            setExp(value.toBigDecimal(), size, resultScale((int) (size * LOG10_E), value.scale()), out);
        }
    }

    @Scalar("ln(numeric) -> numeric")
    public static void ln(Decimal value, Decimal out) {
        Domains.checkLogarithm(value.signum());
        if (!value.isFinite()) {
            out.set(value);
            return;
        }
        int scale = resultScale(leadingPowerOfLn(value), value.scale());
        setRounded(BigPowers.ln(value.toBigDecimal(), scale), scale, out);
    }

    @Scalar(
            value = {"log(numeric) -> numeric", "log10(numeric) -> numeric"},
            doc = "The logarithm to base 10, or to the base given first.")
    public static void log10(Decimal value, Decimal out) {
        log(new Decimal().set(10), value, out);
    }

    @Scalar("log(numeric, numeric) -> numeric")
    public static void log(Decimal base, Decimal value, Decimal out) {
        if (base.isNaN() || value.isNaN()) {
            out.setNaN();
            return;
        }
        Domains.checkLogarithm(base.signum());
        Domains.checkLogarithm(value.signum());
        if (base.isInfinite() || value.isInfinite()) {
            out.setDouble(
                    (value.isInfinite() ? Double.POSITIVE_INFINITY : 1) / (base.isInfinite() ? base.toDouble() : 1));
            return;
        }
        if (base.toBigDecimal().compareTo(BigDecimal.ONE) == 0) {
            throw IntegerArithmetic.divisionByZero();
        }
        int basePower = leadingPowerOfLn(base);
        int resultPower = leadingPowerOfLn(value) - basePower;
        int scale = resultScale(resultPower, Math.max(base.scale(), value.scale()));
        int places = scale + Math.max(0, resultPower) - Math.min(0, basePower);
        BigDecimal divisor = BigPowers.ln(base.toBigDecimal(), places);
        out.set(BigPowers.ln(value.toBigDecimal(), places).divide(divisor, scale, RoundingMode.HALF_UP));
    }

    @Scalar({"power(numeric, numeric) -> numeric", "pow(numeric, numeric) -> numeric", "^(numeric, numeric) -> numeric"
    })
    public static void power(Decimal base, Decimal exponent, Decimal out) {
        if (!base.isFinite() || !exponent.isFinite()) {
            out.setDouble(new FloatPowers().power(standInForBase(base), standInForExponent(exponent)));
            return;
        }
        Domains.checkPower(base.signum(), exponent.signum(), isWhole(exponent));
        if (isWhole(exponent) && exponent.toBigDecimal().toBigInteger().bitLength() < Integer.SIZE) {
            wholePower(base, (int) exponent.toLong(), out);
        } else if (base.signum() == 0) {
            out.set(0, SIGNIFICANT_DIGITS);
        } else {
            powerByLogarithm(new Decimal().set(base).abs(), exponent, out);
            if (base.signum() < 0 && isOdd(exponent)) {
                out.negate();
            }
        }
    }

    private static void wholePower(Decimal base, int exponent, Decimal out) {
        int scale = resultScale(0, base.scale());
        if (base.signum() == 0) {
            out.set(exponent == 0 ? 1 : 0).round(scale);
            return;
        }
        double digits = exponent * BigPowers.roughLn(base.toBigDecimal().abs()) * LOG10_E;
        if (digits > Decimal.MAX_INTEGER_DIGITS + 1) {
            throw Decimal.overflow();
        }
        if (digits + 1 < -scale) {
            out.set(0, scale);
        } else {
            setRounded(BigPowers.power(base.toBigDecimal(), exponent, scale + (int) digits), scale, out);
        }
    }

    private static void powerByLogarithm(Decimal base, Decimal exponent, Decimal out) {
        BigDecimal factor = exponent.toBigDecimal();
        double size = BigPowers.ln(base.toBigDecimal(), -leadingPowerOfLn(base))
                .multiply(factor)
                .doubleValue();
        if (isWithinLimit(size, out)) {
            int digits = (int) (size * LOG10_E);
            int scale = resultScale(digits, Math.max(base.scale(), exponent.scale()));
            int places = Math.max(0, scale + digits) + Math.max(0, exponent.integerDigits());
            setExp(BigPowers.ln(base.toBigDecimal(), places).multiply(factor), size, scale, out);
        }
    }

    /** Refuses a large exponent; for a very negative one, sets the result to zero. */
    private static boolean isWithinLimit(double exponent, Decimal out) {
        if (exponent >= EXPONENT_LIMIT) {
            throw Decimal.overflow();
        }
        out.set(0, MAX_SCALE);
        return exponent > -EXPONENT_LIMIT;
    }

    private static void setExp(BigDecimal exponent, double size, int scale, Decimal out) {
        setRounded(BigPowers.exp(exponent, scale + (int) (size * LOG10_E)), scale, out);
    }

    private static void setRounded(BigDecimal value, int scale, Decimal out) {
        out.set(value.setScale(scale, RoundingMode.HALF_UP));
    }

    private static int resultScale(int leadingPower, int argumentScale) {
        return Math.min(MAX_SCALE, Math.max(SIGNIFICANT_DIGITS - leadingPower, argumentScale));
    }

    /** About the power of ten of the first digit of a positive value's logarithm. */
    private static int leadingPowerOfLn(Decimal value) {
        BigDecimal excess = value.toBigDecimal().subtract(BigDecimal.ONE);
        if (excess.abs().compareTo(NEAR_ONE) <= 0) {
            return excess.signum() == 0 ? 0 : BigPowers.leadingPower(excess);
        }
        return (int) StrictMath.log10(Math.abs(BigPowers.roughLn(value.toBigDecimal())));
    }

    /** A double that behaves as the base does under an exponent that is not finite. */
    private static double standInForBase(Decimal base) {
        return base.isFinite()
                ? base.signum() * Math.scalb(1.0, base.toBigDecimal().abs().compareTo(BigDecimal.ONE))
                : base.toDouble();
    }

    /** A double that behaves as the exponent does over a base that is not finite. */
    private static double standInForExponent(Decimal exponent) {
        if (!exponent.isFinite()) {
            return exponent.toDouble();
        }
        return exponent.signum() * (!isWhole(exponent) ? 0.5 : isOdd(exponent) ? 1 : 2);
    }

    private static boolean isWhole(Decimal value) {
        return new Decimal().set(value).truncate(0).compare(value) == 0;
    }

    private static boolean isOdd(Decimal whole) {
        return whole.toBigDecimal().toBigInteger().testBit(0);
    }
}
