package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What gives a query its rows. {@code TABLE t} arrives as {@code SELECT * FROM t}. */
public sealed interface QueryBody {
    /**
     * SELECT.
     *
     * @param distinct whether plain DISTINCT was written, without ON
     */
    record Select(
            boolean distinct,
            List<Term> distinctOn,
            List<SelectItem> items,
            List<FromItem> from,
            @Nullable Term where,
            GroupBy groupBy,
            @Nullable Term having,
            List<Window.Definition> windows)
            implements QueryBody {
        /** A SELECT with no clause but FROM. */
        public static Select of(List<SelectItem> items, List<FromItem> from) {
            return new Select(false, List.of(), items, from, null, GroupBy.NONE, null, List.of());
        }
    }

    /** VALUES. */
    record Values(List<List<Term>> rows) implements QueryBody {}

    /** A run of operands joined from the left by the same operator, so that a long list makes no deep tree. */
    record SetOperation(SetOperator operator, boolean all, List<Query> operands) implements QueryBody {}

    /** How a {@link SetOperation} combines rows. */
    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
