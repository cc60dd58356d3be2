package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.Retraction;

/** Counts the rows that have no null argument. */
public final class Count extends CompositeStore implements Accumulator {
    private final GroupWords counts = keep(new GroupWords(1));

    private Count() {}

    @Aggregation(
            value = {"count() -> int8", "count(any) -> int8"},
            retraction = Retraction.INVERTIBLE,
            merges = true,
            doc = "The number of rows, written count(*), or of values that are not null.")
    public static Accumulator count() {
        return new Count();
    }

    @Aggregation(
            value = "regr_count(float8, float8) -> int8",
            retraction = Retraction.INVERTIBLE,
            merges = true,
            doc = "The number of rows in which neither value is null.")
    public static Accumulator countPairs() {
        return new Count();
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        for (Column argument : arguments) {
            if (argument.isNull(row)) {
                return;
            }
        }
        counts.add(group, 0, weight);
    }

    @Override
    public void addAll(Column[] arguments, int[] groups, long[] weights, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            add(arguments, row, groups[row], weights[row]);
        }
    }

    @Override
    public void merge(int group, ByteReader in) {
        counts.add(group, 0, in.readSignedVarint());
    }

    @Override
    public void result(int group, Cell out) {
        out.setLong(counts.get(group, 0));
    }
}
