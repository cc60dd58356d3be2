package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.math.FloatRange;

/** The sum or mean of floats. */
public final class FloatSum extends CompositeStore implements Accumulator {
    private final FloatTotals totals = keep(new FloatTotals());
    private final boolean mean;
    private final boolean givesReal;

    private FloatSum(CallSite site) {
        mean = site.name().equals("avg");
        givesReal = site.resultType().kind() == TypeKind.FLOAT4;
    }

    @Aggregation(
            value = {"sum(float4) -> float4", "sum(float8) -> float8", "avg(float4) -> float8", "avg(float8) -> float8"
            },
            retraction = INVERTIBLE,
            merges = true)
    public static Accumulator sum(CallSite site) {
        return new FloatSum(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            totals.add(group, arguments[0].getDouble(row), weight);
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
            out.setDouble(totals.sum(group) / (double) totals.count(group));
        } else {
            out.setDouble(givesReal ? FloatRange.float4(totals.sum(group)) : totals.sum(group));
        }
    }
}
