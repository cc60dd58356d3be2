package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.ColumnWords;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;

/** The sum or mean of numerics. */
public final class NumericSum extends CompositeStore implements Accumulator {
    private static final int LEAST_IN_BULK = 32;

    private final DecimalTotals totals;
    private final boolean mean;
    /** The scale that all values have, or -1 if they may differ. */
    private final int scale;

    private final Bytes stored = new Bytes();
    private final Decimal value = new Decimal();
    private final Decimal divisor = new Decimal();
    private long[] unscaled = {};

    private NumericSum(CallSite site) {
        totals = keep(new DecimalTotals(site.argumentType(0)));
        scale = site.argumentType(0).hasPrecision() ? site.argumentType(0).scale() : -1;
        mean = site.name().equals("avg");
    }

    @Aggregation(
            value = {"sum(numeric) -> numeric", "avg(numeric) -> numeric"},
            retraction = INVERTIBLE,
            merges = true)
    public static Accumulator sum(CallSite site) {
        return new NumericSum(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            totals.add(group, arguments[0].getDecimal(row, value, stored), weight);
        }
    }

    @Override
    public void addAll(Column[] arguments, int[] groups, long[] weights, int rowCount) {
        Column column = arguments[0];
        if (scale >= 0 && rowCount >= LEAST_IN_BULK && rowCount == column.size() && !column.mayHaveNulls()) {
            if (unscaled.length < rowCount) {
                unscaled = new long[rowCount];
            }
            if (ColumnWords.unscaled(column, scale, unscaled)) {
                totals.addAll(groups, unscaled, scale, weights, rowCount);
                return;
            }
        }
        for (int row = 0; row < rowCount; row++) {
            if (weights[row] != 0) {
                add(arguments, row, groups[row], weights[row]);
            }
        }
    }

    @Override
    public void merge(int group, ByteReader in) {
        totals.merge(group, in);
    }

    @Override
    public void result(int group, Cell out) {
        long count = totals.count(group);
        if (count == 0) {
            out.setNull();
            return;
        }
        totals.sum(group, value);
        (mean ? value.divide(divisor.set(count)) : value).write(out.startBytes());
    }
}
