package io.frazil.functions.math;

import java.math.BigDecimal;
import java.math.MathContext;

/** Exponentials, logarithms and powers carried in a pair of doubles. */
final class Exponentials extends DoubleDouble {
    /** Below this magnitude, an exponent gives a normal double. */
    private static final double EXPONENT_LIMIT = 708;

    private static final int STEP_BITS = 7;
    private static final int STEPS = 1 << STEP_BITS;
    private static final double LN2_HIGH = 0x1.62e42fefa39efp-1;
    private static final double LN2_LOW = 0x1.abc9e3b39803fp-56;
    /** The high and low parts of 2 to the power of each multiple of 1 / {@link #STEPS}. */
    private static final double[] ROOTS_OF_TWO = rootsOfTwo();

    double exp(double exponent) {
        if (!(Math.abs(exponent) < EXPONENT_LIMIT)) {
            return StrictMath.exp(exponent);
        }
        int twos = setExp(exponent, 0);
        return Math.scalb(high + low, twos);
    }

    /** The logarithm of a positive value. */
    double ln(double value) {
        if (!Double.isFinite(value)) {
            return value;
        }
        setLn(value);
        return high;
    }

    /** A finite, positive base to a finite power. */
    double power(double base, double exponent) {
        setLn(base);
        double product = high * exponent;
        if (!(Math.abs(product) < EXPONENT_LIMIT)) {
            return StrictMath.pow(base, exponent);
        }
        int twos = setExp(product, Math.fma(high, exponent, -product) + low * exponent);
        return Math.scalb(high + low, twos);
    }

    /** Corrects the library's logarithm by one step of Newton's method. */
    private void setLn(double value) {
        double excess = value - 1;
        if (Math.abs(excess) < 0x1p-25) {
            setSum(excess, excess * excess * (excess / 3 - 0.5));
            return;
        }
        double guess = StrictMath.log(value);
        double scaled = Math.scalb(value, -setExp(guess, 0));
        setSum(guess, (scaled - high - low) / scaled);
    }

    /** Becomes the exponential of a pair, divided by 2 to the power that is returned. */
    private int setExp(double exponentHigh, double exponentLow) {
        double steps = Math.rint(exponentHigh * (STEPS / LN2_HIGH));
        setSum(Math.fma(-steps, LN2_HIGH / STEPS, exponentHigh), exponentLow - steps * (LN2_LOW / STEPS));
        double rest = high;
        double tail = low * (1 + rest)
                + rest * rest * (0.5 + rest * (1.0 / 6 + rest * (1.0 / 24 + rest * (1.0 / 120 + rest / 720))));
        int index = 2 * ((int) steps & (STEPS - 1));
        double root = ROOTS_OF_TWO[index];
        double product = root * rest;
        setSum(root, product);
        low += Math.fma(root, rest, -product) + ROOTS_OF_TWO[index + 1] * (1 + rest) + root * tail;
        return (int) steps >> STEP_BITS;
    }

    private static double[] rootsOfTwo() {
        MathContext context = new MathContext(40);
        BigDecimal step = BigDecimal.valueOf(2);
        for (int i = 0; i < STEP_BITS; i++) {
            step = step.sqrt(context);
        }
        double[] table = new double[2 * STEPS];
        BigDecimal root = BigDecimal.ONE;
        for (int i = 0; i < table.length; i += 2) {
            table[i] = root.doubleValue();
            table[i + 1] = root.subtract(new BigDecimal(table[i])).doubleValue();
            root = root.multiply(step, context);
        }
        return table;
    }
}
