package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.functions.math.FloatRange;
import io.frazil.functions.math.FloatRounding;
import java.math.BigDecimal;

/**
 * For each group, a count of floats and their exact sum. The sum is three doubles, each of which takes what the one
 * before it lost to rounding. What even the third would lose, and values of extreme size, go to a {@link WideSum}.
 */
final class FloatTotals extends CompositeStore {
    private static final int COUNT = 0;
    private static final int PARTS = 3;
    /** No number of rows makes a sum of smaller values overflow. */
    private static final double LARGE = 0x1p900;
    /** The rounding error of a larger product is itself a double. */
    private static final double SMALL = 0x1p-900;

    private static final long EXACT_WEIGHT = 1L << 53;

    private final GroupWords words = keep(new GroupWords(1 + PARTS));
    private final GroupObjects<WideSum> wide = keep(new GroupObjects<>(WideSum::new));

    void add(int group, double value, long weight) {
        words.add(group, COUNT, weight);
        addUncounted(group, value, weight);
    }

    /** Adds the exact product of two values as one value. */
    void addProduct(int group, double left, double right, long weight) {
        double product = left * right;
        double size = Math.abs(product);
        if (size > SMALL && size < LARGE) {
            add(group, product, weight);
            addUncounted(group, Math.fma(left, right, -product), weight);
        } else if (left == 0 || right == 0 || !Double.isFinite(left) || !Double.isFinite(right)) {
            add(group, product, weight);
        } else {
            words.add(group, COUNT, weight);
            wide.edit(group).add(new BigDecimal(left).multiply(new BigDecimal(right)), weight);
        }
    }

    /** Adds the totals that were saved for another group. */
    void merge(int group, ByteReader in) {
        words.add(group, COUNT, in.readSignedVarint());
        for (int i = 0; i < PARTS; i++) {
            cascade(group, Double.longBitsToDouble(in.readSignedVarint()));
        }
        WideSum rest = wide.read(in);
        if (rest != null) {
            wide.edit(group).add(rest);
        }
    }

    long count(int group) {
        return words.get(group, COUNT);
    }

    boolean isFinite(int group) {
        WideSum rest = wide.find(group);
        return rest == null || rest.notFinite() == 0;
    }

    /** The double nearest to the sum. Fails if the values are finite and that is not. */
    double sum(int group) {
        WideSum rest = wide.find(group);
        if (rest == null) {
            return FloatRounding.nearestSum(part(group, 1), part(group, 2), part(group, 3));
        }
        return rest.notFinite() != 0 ? rest.notFinite() : toDouble(exactSum(group));
    }

    /** The sum of the finite values. */
    BigDecimal exactSum(int group) {
        WideSum rest = wide.find(group);
        BigDecimal sum = rest == null ? BigDecimal.ZERO : rest.finite();
        for (int i = 1; i <= PARTS; i++) {
            sum = sum.add(new BigDecimal(part(group, i)));
        }
        return sum;
    }

    static double toDouble(BigDecimal value) {
        double rounded = value.doubleValue();
        if (Double.isInfinite(rounded)) {
            throw FloatRange.overflow();
        }
        return rounded;
    }

    private void addUncounted(int group, double value, long weight) {
        if (Math.abs(value) < LARGE && weight < EXACT_WEIGHT && weight > -EXACT_WEIGHT) {
            double product = value * (double) weight;
            cascade(group, product);
            if (weight != 1 && weight != -1) {
                cascade(group, Math.fma(value, (double) weight, -product));
            }
        } else if (Double.isFinite(value)) {
            wide.edit(group).add(new BigDecimal(value), weight);
        } else {
            wide.edit(group).addNotFinite(value, weight);
        }
    }

    private void cascade(int group, double value) {
        double rest = value;
        for (int i = 1; i <= PARTS && rest != 0; i++) {
            double before = part(group, i);
            double after = before + rest;
            words.set(group, i, Double.doubleToRawLongBits(after));
            rest = FloatRounding.errorOfSum(before, rest, after);
        }
        if (rest != 0) {
            wide.edit(group).add(new BigDecimal(rest), 1);
        }
    }

    private double part(int group, int index) {
        return Double.longBitsToDouble(words.get(group, index));
    }
}
