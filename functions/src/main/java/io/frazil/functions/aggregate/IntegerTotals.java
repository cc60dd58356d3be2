package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.value.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;

/** For each group, a count of integers and their exact sum: a signed word, plus the multiple of 2^64 that it has shed. */
final class IntegerTotals extends CompositeStore {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;

    private final GroupWords words = keep(new GroupWords(3));

    void add(int group, long value, long weight) {
        long product = value * weight;
        long before = words.get(group, LOW);
        long after = before + product;
        words.add(group, COUNT, weight);
        words.set(group, LOW, after);
        long shed = Math.multiplyHigh(value, weight) - (product >> 63);
        if (((before ^ after) & (product ^ after)) < 0) {
            shed += Long.signum(product);
        }
        if (shed != 0) {
            words.add(group, HIGH, shed);
        }
    }

    /** Adds the totals that were saved for another group. */
    void merge(int group, ByteReader in) {
        long count = in.readSignedVarint();
        add(group, in.readSignedVarint(), 1);
        words.add(group, COUNT, count - 1);
        words.add(group, HIGH, in.readSignedVarint());
    }

    long count(int group) {
        return words.get(group, COUNT);
    }

    boolean fitsLong(int group) {
        return words.get(group, HIGH) == 0;
    }

    /** The sum, if it {@link #fitsLong}. */
    long longSum(int group) {
        return words.get(group, LOW);
    }

    Decimal sum(int group, Decimal out) {
        if (fitsLong(group)) {
            return out.set(longSum(group));
        }
        BigInteger high = BigInteger.valueOf(words.get(group, HIGH)).shiftLeft(Long.SIZE);
        return out.set(new BigDecimal(high.add(BigInteger.valueOf(longSum(group)))));
    }
}
