package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.Retraction;

/** Counts the rows that have no null argument. */
public final class Count extends WordAccumulator {
    private Count() {
        super(1);
    }

    @Aggregation(
            value = {"count() -> int8", "count(any) -> int8"},
            retraction = Retraction.INVERTIBLE,
            doc = "The number of rows, written count(*), or of values that are not null.")
    public static Accumulator count() {
        return new Count();
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (arguments.length == 0 || !arguments[0].isNull(row)) {
            words[group] += weight;
        }
    }

    @Override
    public void addAll(Column[] arguments, int[] groups, long[] weights, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            add(arguments, row, groups[row], weights[row]);
        }
    }

    @Override
    public void result(int group, Cell out) {
        out.setLong(words[group]);
    }
}
