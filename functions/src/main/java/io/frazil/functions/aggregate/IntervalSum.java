package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Interval;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;

/** The sum or mean of intervals. */
public final class IntervalSum extends CompositeStore implements Accumulator {
    private final IntegerTotals months = keep(new IntegerTotals());
    private final IntegerTotals days = keep(new IntegerTotals());
    private final IntegerTotals micros = keep(new IntegerTotals());
    private final boolean mean;
    private final Bytes stored = new Bytes();
    private final Interval value = new Interval();

    private IntervalSum(CallSite site) {
        mean = site.name().equals("avg");
    }

    @Aggregation(
            value = {"sum(interval) -> interval", "avg(interval) -> interval"},
            retraction = INVERTIBLE)
    public static Accumulator sum(CallSite site) {
        return new IntervalSum(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            value.read(arguments[0].getBytes(row, stored));
            months.add(group, value.months(), weight);
            days.add(group, value.days(), weight);
            micros.add(group, value.micros(), weight);
        }
    }

    @Override
    public void result(int group, Cell out) {
        if (micros.count(group) == 0) {
            out.setNull();
            return;
        }
        if (!months.fitsLong(group) || !days.fitsLong(group) || !micros.fitsLong(group)) {
            throw Interval.outOfRange();
        }
        value.set(months.longSum(group), days.longSum(group), micros.longSum(group));
        (mean ? value.divide((double) micros.count(group)) : value).write(out.startBytes());
    }
}
