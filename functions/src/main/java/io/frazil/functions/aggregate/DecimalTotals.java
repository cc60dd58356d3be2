package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;

/**
 * For each group, a count of numerics and their exact sum, whose scale is the largest among the values that remain.
 *
 * <p>A group has a few slots of two words, each for the values of one scale: their count with the scale in its low byte,
 * and the sum of their unscaled integers. A group that outgrows its slots moves for good to a {@link ScaleTotals}.
 */
final class DecimalTotals extends CompositeStore {
    private static final int SLOTS_FOR_MIXED_SCALES = 3;
    private static final int SCALE_BITS = 8;
    /** In the first slot, in place of a scale, marks a group that has moved. */
    private static final int MOVED = (1 << SCALE_BITS) - 1;

    private final int width;
    private final GroupWords slots;
    private final GroupObjects<ScaleTotals> moved;
    private final Decimal part = new Decimal();

    /** Totals of values that have {@code type}, or are made from such values in a way that keeps scales alike. */
    DecimalTotals(SqlType type) {
        width = 2 * (type.hasPrecision() || type.isWord() ? 1 : SLOTS_FOR_MIXED_SCALES);
        slots = keep(new GroupWords(width));
        moved = keep(new GroupObjects<>(ScaleTotals::new));
    }

    static boolean productFits(long left, long right) {
        return Math.multiplyHigh(left, right) == (left * right) >> 63;
    }

    static boolean sumFits(long left, long right) {
        long sum = left + right;
        return ((left ^ sum) & (right ^ sum)) >= 0;
    }

    void add(int group, Decimal value, long weight) {
        boolean fits = value.isCompact() && productFits(value.unscaled(), weight);
        if (!fits || !addToSlot(group, value.scale(), weight, value.unscaled() * weight)) {
            move(group).add(value, weight);
        }
    }

    /** Adds rows of one small scale, except those whose weight is 0. */
    void addAll(int[] groups, long[] unscaled, int scale, long[] weights, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            int group = groups[row];
            if (weights[row] == 1 && scaleIn(group, 0) == scale && sumFits(slots.get(group, 1), unscaled[row])) {
                slots.add(group, 0, 1 << SCALE_BITS);
                slots.add(group, 1, unscaled[row]);
            } else if (weights[row] != 0) {
                add(group, part.set(unscaled[row], scale), weights[row]);
            }
        }
    }

    /** Adds the totals that were saved for another group. */
    void merge(int group, ByteReader in) {
        for (int slot = 0; slot < width; slot += 2) {
            long countAndScale = in.readSignedVarint();
            int scale = (int) countAndScale & MOVED;
            long count = countAndScale >> SCALE_BITS;
            long sum = in.readSignedVarint();
            if ((count != 0 || sum != 0) && !addToSlot(group, scale, count, sum)) {
                move(group).add(scale, count, sum);
            }
        }
        ScaleTotals rest = moved.read(in);
        if (rest != null) {
            move(group).add(rest);
        }
    }

    long count(int group) {
        if (hasMoved(group)) {
            return moved.edit(group).count();
        }
        long count = 0;
        for (int slot = 0; slot < width; slot += 2) {
            count += countIn(group, slot);
        }
        return count;
    }

    Decimal sum(int group, Decimal out) {
        if (hasMoved(group)) {
            return moved.edit(group).sum(out);
        }
        out.set(0);
        for (int slot = 0; slot < width; slot += 2) {
            if (countIn(group, slot) != 0) {
                out.add(part.set(slots.get(group, slot + 1), scaleIn(group, slot)));
            }
        }
        return out;
    }

    /** Adds {@code count} values of one scale, whose unscaled integers come to {@code sum}, if a slot has room. */
    private boolean addToSlot(int group, int scale, long count, long sum) {
        int slot = slotFor(group, scale);
        if (slot < 0 || !sumFits(slots.get(group, slot + 1), sum)) {
            return false;
        }
        slots.add(group, slot, count << SCALE_BITS);
        slots.add(group, slot + 1, sum);
        return true;
    }

    /** The slot that holds a scale, or a free one that is given to it, or -1. */
    private int slotFor(int group, int scale) {
        if (scale >= MOVED || hasMoved(group)) {
            return -1;
        }
        for (int slot = 0; slot < width; slot += 2) {
            if (scaleIn(group, slot) == scale) {
                return slot;
            }
        }
        for (int slot = 0; slot < width; slot += 2) {
            if (countIn(group, slot) == 0 && slots.get(group, slot + 1) == 0) {
                slots.set(group, slot, scale);
                return slot;
            }
        }
        return -1;
    }

    private ScaleTotals move(int group) {
        ScaleTotals totals = moved.edit(group);
        if (!hasMoved(group)) {
            for (int slot = 0; slot < width; slot += 2) {
                totals.add(scaleIn(group, slot), countIn(group, slot), slots.get(group, slot + 1));
            }
            slots.reset(group);
            slots.set(group, 0, MOVED);
        }
        return totals;
    }

    private boolean hasMoved(int group) {
        return scaleIn(group, 0) == MOVED;
    }

    private int scaleIn(int group, int slot) {
        return (int) slots.get(group, slot) & MOVED;
    }

    private long countIn(int group, int slot) {
        return slots.get(group, slot) >> SCALE_BITS;
    }
}
