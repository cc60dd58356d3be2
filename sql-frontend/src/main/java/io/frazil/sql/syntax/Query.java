package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with the clauses that apply to it as a whole. */
public record Query(With with, QueryBody body, List<SortItem> order, Limits limits, int position) implements Statement {
    public static Query of(QueryBody body, int position) {
        return new Query(With.NONE, body, List.of(), Limits.NONE, position);
    }

    /** Whether the query is its body alone. */
    public boolean isBare() {
        return with.tables().isEmpty() && order.isEmpty() && limits.isEmpty();
    }

    /** OFFSET, and LIMIT or FETCH. */
    public record Limits(@Nullable Term offset, @Nullable Term count, boolean withTies) {
        public static final Limits NONE = new Limits(null, null, false);

        public boolean isEmpty() {
            return offset == null && count == null;
        }
    }
}
