package io.frazil.functions.math;

/** Sines, cosines and tangents carried in a pair of doubles. */
final class Sines extends DoubleDouble {
    private static final double QUARTER_TURN = 0x1.921fb54442d18p0;
    private static final double QUARTER_TURN_LOW = 0x1.1a62633145c07p-54;
    private static final double QUARTER_TURN_LOWEST = -0x1.f1976b7ed8fbcp-110;
    private static final double LARGEST_ANGLE = 0x1p30;
    private static final int TERMS = 11;
    /** The terms beyond these are so small that plain doubles do for them. */
    private static final int PRECISE_TERMS = 4;

    double sin(double angle) {
        return isReducible(angle) ? setSine(angle, 0) : StrictMath.sin(angle);
    }

    double cos(double angle) {
        return isReducible(angle) ? setSine(angle, 1) : StrictMath.cos(angle);
    }

    double tan(double angle) {
        if (!isReducible(angle)) {
            return StrictMath.tan(angle);
        }
        double cosine = setSine(angle, 1);
        double cosineLow = low;
        double quotient = setSine(angle, 0) / cosine;
        return quotient + (Math.fma(-quotient, cosine, high) + low - quotient * cosineLow) / cosine;
    }

    private static boolean isReducible(double angle) {
        return angle != 0 && Math.abs(angle) < LARGEST_ANGLE;
    }

    /** Becomes the sine of an angle plus some quarter turns, by the Taylor series at the nearest quarter turn. */
    private double setSine(double angle, int extraQuarters) {
        double quarters = Math.rint(angle / QUARTER_TURN);
        double shed = quarters * QUARTER_TURN_LOW;
        setSum(Math.fma(-quarters, QUARTER_TURN, angle), -shed);
        setSum(high, low - Math.fma(quarters, QUARTER_TURN_LOW, -shed) - quarters * QUARTER_TURN_LOWEST);
        double rest = high;
        double restLow = low;
        int quadrant = (int) quarters + extraQuarters;
        boolean sine = (quadrant & 1) == 0;
        multiply(rest, restLow);
        setSeries(high, low, sine ? 1 : -1);
        double sign = (quadrant & 2) == 0 ? 1 : -1;
        multiply(sine ? sign * rest : sign, sine ? sign * restLow : 0);
        return high;
    }

    /** Becomes 1 - square / (2 * (2 + step)) * (1 - square / (4 * (4 + step)) * ...). */
    private void setSeries(double square, double squareLow, int step) {
        setSum(1, 0);
        for (int n = 2 * TERMS; n > 2 * PRECISE_TERMS; n -= 2) {
            high = 1 - high * square / (n * (n + step));
        }
        for (int n = 2 * PRECISE_TERMS; n > 0; n -= 2) {
            double divisor = n * (n + step);
            multiply(square, squareLow);
            double quotient = high / divisor;
            double quotientLow = (Math.fma(-quotient, divisor, high) + low) / divisor;
            setSum(1, -quotient);
            low -= quotientLow;
        }
    }

    private void multiply(double factor, double factorLow) {
        double product = high * factor;
        setSum(product, Math.fma(high, factor, -product) + high * factorLow + low * factor);
    }
}
