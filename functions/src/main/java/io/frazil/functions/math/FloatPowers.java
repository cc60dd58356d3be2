package io.frazil.functions.math;

import static io.frazil.functions.math.FloatRange.finite;
import static io.frazil.functions.math.FloatRange.nonzero;

import io.frazil.functions.Scalar;

/** Roots, powers and logarithms in double precision. */
public final class FloatPowers {
    private final Exponentials precise = new Exponentials();

    @Scalar(
            value = {"sqrt(float8) -> float8", "|/(float8) -> float8"},
            doc = "The square root.")
    public static double squareRoot(double value) {
        Domains.checkSquareRoot(value);
        return Math.sqrt(value);
    }

    @Scalar(
            value = {"cbrt(float8) -> float8", "||/(float8) -> float8"},
            total = true,
            doc = "The cube root.")
    public static double cubeRoot(double value) {
        return StrictMath.cbrt(value);
    }

    @Scalar(value = "exp(float8) -> float8", doc = "The exponential.")
    public double exp(double value) {
        return nonzero(finite(precise.exp(value), value, 0), !Double.isInfinite(value));
    }

    @Scalar(value = "ln(float8) -> float8", doc = "The natural logarithm.")
    public double ln(double value) {
        Domains.checkLogarithm(value);
        return precise.ln(value);
    }

    @Scalar(value = {"log(float8) -> float8", "log10(float8) -> float8"})
    public static double log10(double value) {
        Domains.checkLogarithm(value);
        return StrictMath.log10(value);
    }

    @Scalar(
            value = {"power(float8, float8) -> float8", "pow(float8, float8) -> float8", "^(float8, float8) -> float8"},
            doc = "The first raised to the power of the second.")
    public double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1;
        }
        if (Double.isNaN(base) || Double.isNaN(exponent)) {
            return StrictMath.pow(base, exponent);
        }
        Domains.checkPower(base, exponent, exponent == Math.rint(exponent));
        if (base == 0 || Double.isInfinite(base) || Double.isInfinite(exponent)) {
            return StrictMath.pow(base, exponent);
        }
        double magnitude = exponent == 2 ? base * base : precise.power(Math.abs(base), exponent);
        return nonzero(finite(base < 0 && exponent % 2 != 0 ? -magnitude : magnitude, 0, 0), true);
    }
}
