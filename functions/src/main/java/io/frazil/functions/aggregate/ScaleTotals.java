package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Decimal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** The total of one group's numerics, whatever they are: a count and an unscaled sum for each scale, and a wide rest. */
final class ScaleTotals implements GroupObjects.State {
    private static final int SCALE = 0;
    private static final int COUNT = 1;
    private static final int SUM = 2;
    private static final int WIDTH = 3;

    private final WideSum rest = new WideSum();
    private long[] entries = {};

    void add(Decimal value, long weight) {
        if (value.isCompact() && DecimalTotals.productFits(value.unscaled(), weight)) {
            add(value.scale(), weight, value.unscaled() * weight);
            return;
        }
        add(value.scale(), weight, 0);
        if (value.isFinite()) {
            rest.add(value.toBigDecimal(), weight);
        } else {
            rest.addNotFinite(value.toDouble(), weight);
        }
    }

    /** Adds {@code count} values of one scale, whose unscaled integers come to {@code sum}. */
    void add(int scale, long count, long sum) {
        int at = entryOf(scale);
        entries[at + COUNT] += count;
        if (!DecimalTotals.sumFits(entries[at + SUM], sum)) {
            rest.add(BigDecimal.valueOf(entries[at + SUM], scale), 1);
            entries[at + SUM] = 0;
        }
        entries[at + SUM] += sum;
    }

    void add(ScaleTotals other) {
        for (int at = 0; at < other.entries.length; at += WIDTH) {
            add((int) other.entries[at + SCALE], other.entries[at + COUNT], other.entries[at + SUM]);
        }
        rest.add(other.rest);
    }

    long count() {
        long count = 0;
        for (int at = 0; at < entries.length; at += WIDTH) {
            count += entries[at + COUNT];
        }
        return count;
    }

    Decimal sum(Decimal out) {
        if (rest.notFinite() != 0) {
            return out.setDouble(rest.notFinite());
        }
        BigDecimal sum = rest.finite();
        int scale = 0;
        for (int at = 0; at < entries.length; at += WIDTH) {
            sum = sum.add(BigDecimal.valueOf(entries[at + SUM], (int) entries[at + SCALE]));
            scale = entries[at + COUNT] == 0 ? scale : Math.max(scale, (int) entries[at + SCALE]);
        }
        return out.set(sum.setScale(scale, RoundingMode.UNNECESSARY));
    }

    private int entryOf(int scale) {
        int at = 0;
        while (at < entries.length && entries[at + SCALE] != scale) {
            at += WIDTH;
        }
        if (at == entries.length) {
            entries = Arrays.copyOf(entries, at + WIDTH);
            entries[at + SCALE] = scale;
        }
        return at;
    }

    @Override
    public void save(Bytes out) {
        out.appendVarint(entries.length);
        for (long word : entries) {
            out.appendSignedVarint(word);
        }
        rest.save(out);
    }

    @Override
    public void load(ByteReader in) {
        entries = new long[(int) in.readVarint()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = in.readSignedVarint();
        }
        rest.load(in);
    }

    @Override
    public long sizeInBytes() {
        return rest.sizeInBytes() + (long) entries.length * Long.BYTES;
    }
}
