package io.frazil.executor.harness;

import java.util.Comparator;
import java.util.Random;

/** Rows of small integers that are not negative, whose order as bytes is easy to state. */
public final class SmallNumbers {
    /** The order of the rows' bytes, which breaks ties. */
    public static final Comparator<Row> BY_BYTES = (left, right) -> {
        int order = 0;
        for (int i = 0; order == 0 && i < left.values().size(); i++) {
            order = byColumn(i, false, true).compare(left, right);
        }
        return order;
    };

    /** The order under which every row ties with every other. */
    public static final Comparator<Row> ALL_EQUAL = Comparator.comparingInt(row -> 0);

    private SmallNumbers() {}

    /** A number below the bound or, now and then, null. */
    public static Integer orNull(Random random, int bound) {
        return random.nextInt(10) == 0 ? null : Integer.valueOf(random.nextInt(bound));
    }

    public static Comparator<Row> byColumn(int column, boolean descending, boolean nullsFirst) {
        Comparator<Long> values = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(
                row -> row.getLong(column), nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
}
