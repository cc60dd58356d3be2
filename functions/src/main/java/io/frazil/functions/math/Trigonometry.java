package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.Scalar;

/** Trigonometry in radians, and the hyperbolic functions. Every machine gives the same bits. */
public final class Trigonometry {
    static final double RADIANS_PER_DEGREE = 0.017453292519943295;

    /** Beyond this, adding 1 to a square changes nothing. */
    private static final double LARGE = 0x1p28;

    private static final double LN2 = 0.6931471805599453;

    private final Sines sines = new Sines();
    private final Exponentials exponentials = new Exponentials();

    @Scalar(value = "pi() -> float8", total = true, doc = "The number π.")
    public static double pi() {
        return Math.PI;
    }

    @Scalar(value = "degrees(float8) -> float8", doc = "Radians as degrees.")
    public static double degrees(double radians) {
        return FloatArithmetic.divide(radians, RADIANS_PER_DEGREE);
    }

    @Scalar(value = "radians(float8) -> float8", doc = "Degrees as radians.")
    public static double radians(double degrees) {
        return FloatArithmetic.multiply(degrees, RADIANS_PER_DEGREE);
    }

    @Scalar(value = "sin(float8) -> float8", doc = "The sine.")
    public double sin(double angle) {
        return sines.sin(requireAngle(angle));
    }

    @Scalar(value = "cos(float8) -> float8", doc = "The cosine.")
    public double cos(double angle) {
        return sines.cos(requireAngle(angle));
    }

    @Scalar(value = "tan(float8) -> float8", doc = "The tangent.")
    public double tan(double angle) {
        return sines.tan(requireAngle(angle));
    }

    @Scalar(value = "cot(float8) -> float8", doc = "The cotangent.")
    public double cot(double angle) {
        return 1 / tan(angle);
    }

    @Scalar(value = "asin(float8) -> float8", doc = "The inverse sine.")
    public static double asin(double value) {
        return StrictMath.asin(requireUnit(value));
    }

    @Scalar(value = "acos(float8) -> float8", doc = "The inverse cosine.")
    public static double acos(double value) {
        return StrictMath.acos(requireUnit(value));
    }

    @Scalar(value = "atan(float8) -> float8", total = true, doc = "The inverse tangent.")
    public static double atan(double value) {
        return StrictMath.atan(value);
    }

    @Scalar(value = "atan2(float8, float8) -> float8", total = true, doc = "The angle of the point with this y and x.")
    public static double atan2(double y, double x) {
        return StrictMath.atan2(y, x);
    }

    @Scalar(value = "sinh(float8) -> float8", total = true, doc = "The hyperbolic sine.")
    public static double sinh(double value) {
        return StrictMath.sinh(value);
    }

    @Scalar(value = "cosh(float8) -> float8", total = true, doc = "The hyperbolic cosine.")
    public double cosh(double value) {
        double power = exponentials.exp(Math.abs(value));
        return power * power < 2 || Double.isInfinite(power) ? StrictMath.cosh(value) : power / 2 + 0.5 / power;
    }

    @Scalar(value = "tanh(float8) -> float8", total = true, doc = "The hyperbolic tangent.")
    public static double tanh(double value) {
        return StrictMath.tanh(value);
    }

    @Scalar(value = "asinh(float8) -> float8", total = true, doc = "The inverse hyperbolic sine.")
    public double asinh(double value) {
        double size = Math.abs(value);
        if (size > LARGE) {
            return Math.copySign(exponentials.ln(size) + LN2, value);
        }
        double root = Math.sqrt(size * size + 1);
        double result = size > 2
                ? exponentials.ln(2 * size + 1 / (root + size))
                : StrictMath.log1p(size + size * size / (1 + root));
        return Math.copySign(result, value);
    }

    @Scalar(value = "acosh(float8) -> float8", doc = "The inverse hyperbolic cosine.")
    public double acosh(double value) {
        if (value < 1) {
            throw outOfRange();
        }
        if (value > 2) {
            return value > LARGE
                    ? exponentials.ln(value) + LN2
                    : exponentials.ln(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
        }
        double excess = value - 1;
        return StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    @Scalar(value = "atanh(float8) -> float8", doc = "The inverse hyperbolic tangent.")
    public static double atanh(double value) {
        double size = Math.abs(requireUnit(value));
        double ratio = size < 0.5 ? 2 * size + 2 * size * size / (1 - size) : 2 * size / (1 - size);
        return Math.copySign(StrictMath.log1p(ratio) / 2, value);
    }

    static double requireAngle(double angle) {
        if (Double.isInfinite(angle)) {
            throw outOfRange();
        }
        return angle;
    }

    static double requireUnit(double value) {
        if (Math.abs(value) > 1) {
            throw outOfRange();
        }
        return value;
    }

    private static SqlException outOfRange() {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "input is out of range");
    }
}
