package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import java.math.BigDecimal;
import java.math.MathContext;

/** The variance or standard deviation of floats. The sums are exact, so subtracting them cancels no digits. */
public final class FloatVariance extends CompositeStore implements Accumulator {
    private final FloatTotals values = keep(new FloatTotals());
    private final FloatTotals squares = keep(new FloatTotals());
    private final Spread spread;

    private FloatVariance(CallSite site) {
        spread = Spread.named(site.name());
    }

    @Aggregation(
            value = {
                "var_samp(float4) -> float8", "var_samp(float8) -> float8",
                "variance(float4) -> float8", "variance(float8) -> float8",
                "var_pop(float4) -> float8", "var_pop(float8) -> float8",
                "stddev_samp(float4) -> float8", "stddev_samp(float8) -> float8",
                "stddev(float4) -> float8", "stddev(float8) -> float8",
                "stddev_pop(float4) -> float8", "stddev_pop(float8) -> float8"
            },
            retraction = INVERTIBLE)
    public static Accumulator variance(CallSite site) {
        return new FloatVariance(site);
    }

    /** The sum, over a group's rows, of the product of two values' deviations from their means. */
    static double sumOfDeviationProducts(int group, FloatTotals left, FloatTotals right, FloatTotals products) {
        if (!left.isFinite(group) || !right.isFinite(group)) {
            return Double.NaN;
        }
        BigDecimal count = BigDecimal.valueOf(products.count(group));
        BigDecimal scaled = products.exactSum(group)
                .multiply(count)
                .subtract(left.exactSum(group).multiply(right.exactSum(group)));
        return FloatTotals.toDouble(scaled.divide(count, MathContext.DECIMAL128));
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            double value = arguments[0].getDouble(row);
            values.add(group, value, weight);
            squares.addProduct(group, value, value, weight);
        }
    }

    @Override
    public void result(int group, Cell out) {
        long freedom = spread.degreesOfFreedom(values.count(group));
        if (freedom <= 0) {
            out.setNull();
            return;
        }
        double variance = sumOfDeviationProducts(group, values, values, squares) / (double) freedom;
        out.setDouble(spread.root() ? Math.sqrt(variance) : variance);
    }
}
