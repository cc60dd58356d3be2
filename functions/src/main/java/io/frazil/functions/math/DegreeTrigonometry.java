package io.frazil.functions.math;

import static io.frazil.functions.math.Trigonometry.RADIANS_PER_DEGREE;
import static io.frazil.functions.math.Trigonometry.requireAngle;
import static io.frazil.functions.math.Trigonometry.requireUnit;

import io.frazil.functions.Scalar;

/** Trigonometry in degrees. Each result is scaled by one for a known angle, so that 30, 45, 60 and 90 are exact. */
public final class DegreeTrigonometry {
    private static final double SIN_30 = StrictMath.sin(30 * RADIANS_PER_DEGREE);
    private static final double VERSINE_60 = 1 - StrictMath.cos(60 * RADIANS_PER_DEGREE);
    private static final double ASIN_HALF = StrictMath.asin(0.5);
    private static final double ACOS_HALF = StrictMath.acos(0.5);
    private static final double ATAN_ONE = StrictMath.atan(1);

    private DegreeTrigonometry() {}

    @Scalar(value = "sind(float8) -> float8", doc = "The sine of degrees.")
    public static double sin(double degrees) {
        double angle = requireAngle(degrees) % 360;
        double size = Math.abs(angle);
        double halfTurn = size > 180 ? 360 - size : size;
        double acute = halfTurn > 90 ? 180 - halfTurn : halfTurn;
        double result = acute <= 30 ? sinUpTo30(acute) : cosUpTo60(90 - acute);
        return Math.copySign(result, size > 180 ? -angle : angle);
    }

    @Scalar(value = "cosd(float8) -> float8", doc = "The cosine of degrees.")
    public static double cos(double degrees) {
        double size = Math.abs(requireAngle(degrees) % 360);
        double halfTurn = size > 180 ? 360 - size : size;
        double acute = halfTurn > 90 ? 180 - halfTurn : halfTurn;
        double result = acute <= 60 ? cosUpTo60(acute) : sinUpTo30(90 - acute);
        return halfTurn > 90 ? -result : result;
    }

    @Scalar(value = "tand(float8) -> float8", doc = "The tangent of degrees.")
    public static double tan(double degrees) {
        return withoutNegativeZero(sin(degrees) / cos(degrees));
    }

    @Scalar(value = "cotd(float8) -> float8", doc = "The cotangent of degrees.")
    public static double cot(double degrees) {
        return withoutNegativeZero(cos(degrees) / sin(degrees));
    }

    @Scalar(value = "asind(float8) -> float8", doc = "The inverse sine, in degrees.")
    public static double asin(double value) {
        double size = Math.abs(requireUnit(value));
        return Math.copySign(size <= 0.5 ? asinUpToHalf(size) : 90 - acosFromHalf(size), value);
    }

    @Scalar(value = "acosd(float8) -> float8", doc = "The inverse cosine, in degrees.")
    public static double acos(double value) {
        return requireUnit(value) > 0.5 ? acosFromHalf(value) : 90 - asin(value);
    }

    @Scalar(value = "atand(float8) -> float8", total = true, doc = "The inverse tangent, in degrees.")
    public static double atan(double value) {
        return StrictMath.atan(value) / ATAN_ONE * 45;
    }

    @Scalar(value = "atan2d(float8, float8) -> float8", total = true, doc = "As atan2, in degrees.")
    public static double atan2(double y, double x) {
        return StrictMath.atan2(y, x) / ATAN_ONE * 45;
    }

    private static double sinUpTo30(double degrees) {
        return StrictMath.sin(degrees * RADIANS_PER_DEGREE) / SIN_30 / 2;
    }

    private static double cosUpTo60(double degrees) {
        return 1 - (1 - StrictMath.cos(degrees * RADIANS_PER_DEGREE)) / VERSINE_60 / 2;
    }

    private static double asinUpToHalf(double value) {
        return StrictMath.asin(value) / ASIN_HALF * 30;
    }

    private static double acosFromHalf(double value) {
        return StrictMath.acos(value) / ACOS_HALF * 60;
    }

    private static double withoutNegativeZero(double value) {
        return value == 0 ? 0 : value;
    }
}
