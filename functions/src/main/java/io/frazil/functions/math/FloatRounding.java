package io.frazil.functions.math;

/** Sums of doubles that lose nothing to rounding, provided that they do not overflow. */
public final class FloatRounding {
    private FloatRounding() {}

    /** What {@code sum}, which is {@code left + right} as computed, lacks of the exact sum (Knuth's two-sum). */
    public static double errorOfSum(double left, double right, double sum) {
        double rightPart = sum - left;
        return (left - (sum - rightPart)) + (right - rightPart);
    }

    /** The double nearest to the exact sum of three, by Boldo and Melquiond's rounding to odd. */
    public static double nearestSum(double first, double second, double third) {
        double pair = second + third;
        double total = first + pair;
        double pairError = errorOfSum(second, third, pair);
        double totalError = errorOfSum(first, pair, total);
        double errors = totalError + pairError;
        double lost = errorOfSum(totalError, pairError, errors);
        if (lost != 0 && (Double.doubleToLongBits(errors) & 1) == 0) {
            errors = lost > 0 ? Math.nextUp(errors) : Math.nextDown(errors);
        }
        return total + errors;
    }
}
