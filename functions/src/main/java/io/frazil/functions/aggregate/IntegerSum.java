package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.math.IntegerRange;

/** The sum or mean of integers. */
public final class IntegerSum extends CompositeStore implements Accumulator {
    private final IntegerTotals totals = keep(new IntegerTotals());
    private final boolean mean;
    private final boolean givesWord;
    private final Decimal sum = new Decimal();
    private final Decimal count = new Decimal();

    private IntegerSum(CallSite site, boolean mean) {
        this.mean = mean;
        givesWord = site.resultType().isWord();
    }

    @Aggregation(
            value = {"sum(int2) -> int8", "sum(int4) -> int8", "sum(int8) -> numeric"},
            retraction = INVERTIBLE,
            merges = true,
            doc =
                    "The sum. That of floats is exact until it is rounded once, so it does not depend on the order of rows.")
    public static Accumulator sum(CallSite site) {
        return new IntegerSum(site, false);
    }

    @Aggregation(
            value = {"avg(int2) -> numeric", "avg(int4) -> numeric", "avg(int8) -> numeric"},
            retraction = INVERTIBLE,
            merges = true,
            doc = "The mean.")
    public static Accumulator average(CallSite site) {
        return new IntegerSum(site, true);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            totals.add(group, arguments[0].getLong(row), weight);
        }
    }

    @Override
    public void addAll(Column[] arguments, int[] groups, long[] weights, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            add(arguments, row, groups[row], weights[row]);
        }
    }

    @Override
    public void merge(int group, ByteReader in) {
        totals.merge(group, in);
    }

    @Override
    public void result(int group, Cell out) {
        if (totals.count(group) == 0) {
            out.setNull();
        } else if (mean) {
            totals.sum(group, sum).divide(count.set(totals.count(group))).write(out.startBytes());
        } else if (!givesWord) {
            totals.sum(group, sum).write(out.startBytes());
        } else if (totals.fitsLong(group)) {
            out.setLong(totals.longSum(group));
        } else {
            throw IntegerRange.int8Overflow();
        }
    }
}
