package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.math.BigPowers;

/** The variance or standard deviation of integers or numerics, from the exact sums of the values and of their squares. */
public final class NumericVariance extends CompositeStore implements Accumulator {
    private final DecimalTotals values;
    private final DecimalTotals squares;
    private final Spread spread;
    private final Bytes stored = new Bytes();
    private final Decimal value = new Decimal();
    private final Decimal other = new Decimal();
    private final Decimal count = new Decimal();

    private NumericVariance(CallSite site) {
        values = keep(new DecimalTotals(site.argumentType(0)));
        squares = keep(new DecimalTotals(site.argumentType(0)));
        spread = Spread.named(site.name());
    }

    @Aggregation(
            value = {
                "var_samp(int2) -> numeric", "var_samp(int4) -> numeric", "var_samp(int8) -> numeric",
                        "var_samp(numeric) -> numeric",
                "variance(int2) -> numeric", "variance(int4) -> numeric", "variance(int8) -> numeric",
                        "variance(numeric) -> numeric"
            },
            retraction = INVERTIBLE,
            doc = "The variance of a sample.")
    public static Accumulator sampleVariance(CallSite site) {
        return new NumericVariance(site);
    }

    @Aggregation(
            value = {
                "var_pop(int2) -> numeric",
                "var_pop(int4) -> numeric",
                "var_pop(int8) -> numeric",
                "var_pop(numeric) -> numeric"
            },
            retraction = INVERTIBLE,
            doc = "The variance of a population.")
    public static Accumulator populationVariance(CallSite site) {
        return new NumericVariance(site);
    }

    @Aggregation(
            value = {
                "stddev_samp(int2) -> numeric", "stddev_samp(int4) -> numeric", "stddev_samp(int8) -> numeric",
                        "stddev_samp(numeric) -> numeric",
                "stddev(int2) -> numeric", "stddev(int4) -> numeric", "stddev(int8) -> numeric",
                        "stddev(numeric) -> numeric"
            },
            retraction = INVERTIBLE,
            doc = "The standard deviation of a sample.")
    public static Accumulator sampleDeviation(CallSite site) {
        return new NumericVariance(site);
    }

    @Aggregation(
            value = {
                "stddev_pop(int2) -> numeric",
                "stddev_pop(int4) -> numeric",
                "stddev_pop(int8) -> numeric",
                "stddev_pop(numeric) -> numeric"
            },
            retraction = INVERTIBLE,
            doc = "The standard deviation of a population.")
    public static Accumulator populationDeviation(CallSite site) {
        return new NumericVariance(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        Column column = arguments[0];
        if (!column.isNull(row)) {
            values.add(
                    group,
                    column.isWord() ? value.set(column.getLong(row)) : value.read(column.getBytes(row, stored)),
                    weight);
            squares.add(group, other.set(value).multiply(value), weight);
        }
    }

    @Override
    public void result(int group, Cell out) {
        long freedom = spread.degreesOfFreedom(values.count(group));
        if (freedom <= 0) {
            out.setNull();
            return;
        }
        count.set(values.count(group));
        other.set(values.sum(group, value)).multiply(value);
        squares.sum(group, value).multiply(count).subtract(other);
        if (value.signum() <= 0) {
            value.set(0);
        } else if (value.isFinite()) {
            value.divide(other.set(freedom).multiply(count));
            if (spread.root()) {
                value.set(BigPowers.squareRoot(value.toBigDecimal(), value.scale()));
            }
        }
        value.write(out.startBytes());
    }
}
