package io.frazil.engine.catalog;

import io.frazil.core.plan.Expression;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/**
 * The checks and defaults of a relation that takes rows from outside, planned, because no statement brings those rows.
 *
 * @param defaults by column
 * @param zone the time zone of the session that last defined the relation
 */
public record RowRules(List<Check> checks, Map<Integer, Expression> defaults, ZoneId zone) {
    public static final RowRules NONE = new RowRules(List.of(), Map.of(), ZoneOffset.UTC);

    /** A CHECK constraint, over the columns by their places. */
    public record Check(String name, Expression condition) {}
}
