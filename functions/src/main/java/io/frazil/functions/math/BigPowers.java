package io.frazil.functions.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Roots, exponentials and logarithms of any precision. Except for roots, results have some digits more than are asked for. */
public final class BigPowers {
    private static final int GUARD_DIGITS = 20;
    private static final double LN_10 = StrictMath.log(10);
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private BigPowers() {}

    /** The square root of a value that is not negative, rounded to {@code scale}. */
    public static BigDecimal squareRoot(BigDecimal value, int scale) {
        BigInteger digits = value.scaleByPowerOfTen(2 * (scale + 1)).toBigInteger();
        return new BigDecimal(wholeSquareRoot(digits), scale + 1).setScale(scale, RoundingMode.HALF_UP);
    }

    /** Newton's method from the root of the upper half, because {@link BigInteger#sqrt} takes minutes on long numbers. */
    private static BigInteger wholeSquareRoot(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            return value.sqrt();
        }
        int shift = value.bitLength() / 4;
        BigInteger root =
                wholeSquareRoot(value.shiftRight(2 * shift)).add(BigInteger.ONE).shiftLeft(shift);
        while (true) {
            BigInteger next = root.add(value.divide(root)).shiftRight(1);
            if (next.compareTo(root) >= 0) {
                return root;
            }
            root = next;
        }
    }

    /** The exponential, to {@code digits} significant digits: a short series for a fraction of the exponent, squared up. */
    static BigDecimal exp(BigDecimal exponent, int digits) {
        int halvings = exponent.toBigInteger().bitLength() + (int) Math.sqrt(Math.max(digits, 16));
        MathContext context = withGuard(digits + halvings / 3);
        BigDecimal small = exponent.divide(TWO.pow(halvings), context);
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = BigDecimal.ONE;
        for (int i = 1; matters(term, context); i++) {
            term = term.multiply(small).divide(BigDecimal.valueOf(i), context);
            sum = sum.add(term, context);
        }
        for (int i = 0; i < halvings; i++) {
            sum = sum.multiply(sum, context);
        }
        return sum;
    }

    /** The logarithm of a positive value, to {@code places} after the point: a guess, and a series for what it misses. */
    static BigDecimal ln(BigDecimal value, int places) {
        MathContext context = withGuard(places);
        BigDecimal guess = BigDecimal.valueOf(roughLn(value));
        BigDecimal reached = exp(guess, places);
        BigDecimal power = value.subtract(reached, context).divide(value.add(reached, context), context);
        BigDecimal square = power.multiply(power, context);
        BigDecimal sum = power;
        for (int i = 3; matters(power, context); i += 2) {
            power = power.multiply(square, context);
            sum = sum.add(power.divide(BigDecimal.valueOf(i), context), context);
        }
        return guess.add(sum.multiply(TWO));
    }

    /** A base other than zero to a whole power, to {@code digits} significant digits. */
    static BigDecimal power(BigDecimal base, int exponent, int digits) {
        MathContext context = withGuard(digits);
        BigDecimal result = BigDecimal.ONE;
        BigDecimal square = base;
        for (long rest = Math.abs((long) exponent); rest > 0; rest >>= 1) {
            result = (rest & 1) == 0 ? result : result.multiply(square, context);
            square = rest == 1 ? square : square.multiply(square, context);
        }
        return exponent < 0 ? BigDecimal.ONE.divide(result, context) : result;
    }

    /** The logarithm of a positive value, about as exact as a double is, even where a double cannot hold the value. */
    static double roughLn(BigDecimal value) {
        BigDecimal rounded = value.round(MathContext.DECIMAL128);
        int tens = leadingPower(rounded);
        return tens == 0 || tens == -1
                ? StrictMath.log1p(rounded.subtract(BigDecimal.ONE).doubleValue())
                : StrictMath.log(rounded.scaleByPowerOfTen(-tens).doubleValue()) + tens * LN_10;
    }

    /** The power of ten of the first digit of a value other than zero. */
    static int leadingPower(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static boolean matters(BigDecimal term, MathContext context) {
        return term.signum() != 0 && leadingPower(term) > -context.getPrecision();
    }

    private static MathContext withGuard(int digits) {
        return new MathContext(Math.max(0, digits) + GUARD_DIGITS);
    }
}
