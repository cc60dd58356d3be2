package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.sql.algebra.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * A bound FROM item or list: its rows, and the names that it brings into scope. An item's own range is the last.
 */
record Source(Relation rows, List<Range> ranges) {
    static Source of(Relation rows, Range range) {
        return new Source(rows, List.of(range));
    }

    /** The ranges of two sources side by side. Refuses a name that both have. */
    static List<Range> beside(List<Range> left, List<Range> right) {
        for (Range added : right) {
            for (Range earlier : left) {
                if (added.name() != null && added.name().equals(earlier.name()) && !differInSchema(earlier, added)) {
                    throw Errors.at(
                            0,
                            SqlState.DUPLICATE_ALIAS,
                            "table name " + Errors.quote(added.name()) + " specified more than once");
                }
            }
        }
        List<Range> both = new ArrayList<>(left);
        both.addAll(right);
        return both;
    }

    private static boolean differInSchema(Range left, Range right) {
        Range.Table first = left.table();
        Range.Table second = right.table();
        return first != null
                && second != null
                && left.isIn(first.schema())
                && right.isIn(second.schema())
                && !first.schema().equals(second.schema());
    }

    /** The ranges as they appear to a LATERAL item that may not use them. */
    static List<Range> forbidden(List<Range> ranges) {
        return ranges.stream()
                .filter(range -> range.name() != null || range.visibility() == Range.Visibility.ANY)
                .map(range -> range.with(Range.Visibility.FORBIDDEN))
                .toList();
    }

    /** The columns of a single item, which for a join are its merged ones. */
    List<Column> columns() {
        return ranges.get(ranges.size() - 1).columns();
    }
}
