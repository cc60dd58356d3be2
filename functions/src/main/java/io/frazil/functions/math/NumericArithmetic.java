package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Exact arithmetic and rounding of numeric. */
public final class NumericArithmetic {
    /** The greatest number whose factorial a numeric holds. */
    private static final int MAX_FACTORIAL = 32177;

    private NumericArithmetic() {}

    @Scalar("+(numeric, numeric) -> numeric")
    public static void add(Decimal left, Decimal right, Decimal out) {
        out.set(left).add(right);
    }

    @Scalar("-(numeric, numeric) -> numeric")
    public static void subtract(Decimal left, Decimal right, Decimal out) {
        out.set(left).subtract(right);
    }

    @Scalar("*(numeric, numeric) -> numeric")
    public static void multiply(Decimal left, Decimal right, Decimal out) {
        out.set(left).multiply(right);
    }

    @Scalar("/(numeric, numeric) -> numeric")
    public static void divide(Decimal left, Decimal right, Decimal out) {
        out.set(left).divide(right);
    }

    @Scalar({"%(numeric, numeric) -> numeric", "mod(numeric, numeric) -> numeric"})
    public static void remainder(Decimal left, Decimal right, Decimal out) {
        out.set(left).remainder(right);
    }

    @Scalar(value = "div(numeric, numeric) -> numeric", doc = "The quotient, truncated to a whole number.")
    public static void wholeQuotient(Decimal left, Decimal right, Decimal out) {
        out.set(left).divide(right, 0, RoundingMode.DOWN);
    }

    @Scalar(value = "+(numeric) -> numeric", total = true)
    public static void plus(Decimal value, Decimal out) {
        out.set(value);
    }

    @Scalar(value = "-(numeric) -> numeric", total = true)
    public static void negate(Decimal value, Decimal out) {
        out.set(value).negate();
    }

    @Scalar(
            value = {"abs(numeric) -> numeric", "@(numeric) -> numeric"},
            total = true)
    public static void abs(Decimal value, Decimal out) {
        out.set(value).abs();
    }

    @Scalar(value = "sign(numeric) -> numeric", total = true)
    public static void sign(Decimal value, Decimal out) {
        if (value.isNaN()) {
            out.setNaN();
        } else {
            out.set(value.signum());
        }
    }

    @Scalar({"ceil(numeric) -> numeric", "ceiling(numeric) -> numeric"})
    public static void ceil(Decimal value, Decimal out) {
        out.set(value).round(0, RoundingMode.CEILING);
    }

    @Scalar("floor(numeric) -> numeric")
    public static void floor(Decimal value, Decimal out) {
        out.set(value).round(0, RoundingMode.FLOOR);
    }

    @Scalar("round(numeric) -> numeric")
    public static void round(Decimal value, Decimal out) {
        out.set(value).round(0);
    }

    @Scalar(
            value = "round(numeric, int4) -> numeric",
            doc = "Rounds to a whole number or to that many places. A tie goes away from zero, or for floats to even.")
    public static void round(Decimal value, long places, Decimal out) {
        out.set(value).round((int) places);
    }

    @Scalar(value = "trunc(numeric) -> numeric", total = true)
    public static void truncate(Decimal value, Decimal out) {
        out.set(value).truncate(0);
    }

    @Scalar(value = "trunc(numeric, int4) -> numeric", total = true, doc = "As round, but toward zero.")
    public static void truncate(Decimal value, long places, Decimal out) {
        out.set(value).truncate((int) places);
    }

    @Scalar(value = "scale(numeric) -> int4", total = true, doc = "The number of digits after the point.")
    public static void scale(Decimal value, Cell out) {
        if (value.isFinite()) {
            out.setLong(value.scale());
        } else {
            out.setNull();
        }
    }

    @Scalar(value = "min_scale(numeric) -> int4", total = true, doc = "The scale without trailing zeros.")
    public static void minimumScale(Decimal value, Cell out) {
        scale(new Decimal().set(value).trimScale(), out);
    }

    @Scalar(value = "trim_scale(numeric) -> numeric", total = true, doc = "Drops trailing zeros after the point.")
    public static void trimScale(Decimal value, Decimal out) {
        out.set(value).trimScale();
    }

    @Scalar(value = "gcd(numeric, numeric) -> numeric", total = true)
    public static void gcd(Decimal left, Decimal right, Decimal out) {
        if (!left.isFinite() || !right.isFinite()) {
            out.setNaN();
            return;
        }
        int scale = Math.max(left.scale(), right.scale());
        out.set(new BigDecimal(unscaled(left, scale).gcd(unscaled(right, scale)), scale));
    }

    @Scalar("lcm(numeric, numeric) -> numeric")
    public static void lcm(Decimal left, Decimal right, Decimal out) {
        gcd(left, right, out);
        if (out.isFinite() && out.signum() != 0) {
            BigDecimal multiple = left.toBigDecimal()
                    .divideToIntegralValue(out.toBigDecimal())
                    .multiply(right.toBigDecimal());
            out.set(multiple.abs().setScale(out.scale(), RoundingMode.UNNECESSARY));
        }
    }

    @Scalar(value = "factorial(int8) -> numeric", doc = "The product of the numbers from 1 to this one.")
    public static void factorial(long value, Decimal out) {
        if (value < 0) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "factorial of a negative number is undefined");
        }
        if (value > MAX_FACTORIAL) {
            throw Decimal.overflow();
        }
        out.set(new BigDecimal(product(1, Math.max(1, value))));
    }

    /** Multiplies halves, so that the large multiplications are few and balanced. */
    private static BigInteger product(long first, long last) {
        long middle = (first + last) / 2;
        return first == last
                ? BigInteger.valueOf(first)
                : product(first, middle).multiply(product(middle + 1, last));
    }

    private static BigInteger unscaled(Decimal value, int scale) {
        return value.toBigDecimal().setScale(scale).unscaledValue();
    }
}
