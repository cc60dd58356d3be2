package io.frazil.functions.conditional;

import io.frazil.core.form.ValueComparator;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** Choices among, and counts of, a list of values. */
public final class Conditionals {
    private final ValueComparator order;

    public Conditionals(CallSite site) {
        order = ValueComparator.of(site.resultType());
    }

    @Scalar(
            value = "greatest(variadic anycompatible) -> anycompatible",
            acceptsNull = true,
            total = true,
            doc = "The greatest of the values that are not null.")
    public void greatest(Cell[] values, Cell out) {
        out.set(extreme(values, 1));
    }

    @Scalar(
            value = "least(variadic anycompatible) -> anycompatible",
            acceptsNull = true,
            total = true,
            doc = "The least of the values that are not null.")
    public void least(Cell[] values, Cell out) {
        out.set(extreme(values, -1));
    }

    @Scalar(
            value = "num_nulls(variadic any) -> int4",
            acceptsNull = true,
            total = true,
            doc = "The number of values that are null.")
    public static long countNulls(Cell[] values) {
        long count = 0;
        for (Cell value : values) {
            count += value.isNull() ? 1 : 0;
        }
        return count;
    }

    @Scalar(
            value = "num_nonnulls(variadic any) -> int4",
            acceptsNull = true,
            total = true,
            doc = "The number of values that are not null.")
    public static long countNonNulls(Cell[] values) {
        return values.length - countNulls(values);
    }

    private Cell extreme(Cell[] values, int direction) {
        Cell chosen = values[0];
        for (int i = 1; i < values.length; i++) {
            if (chosen.isNull() || (!values[i].isNull() && direction * order.compare(values[i], chosen) > 0)) {
                chosen = values[i];
            }
        }
        return chosen;
    }
}
