package io.frazil.sql.algebra;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * A GROUP BY and what is computed for each group. Each map is keyed by the column, from {@link Algebra#newColumn}, that
 * will hold the result, so the binder can use that column before the grouping is complete.
 *
 * @param keys the expression of each key
 * @param sets the grouping sets, as columns of {@code keys}. A plain GROUP BY, or none, is one set of all the keys
 * @param masks the arguments of each {@code GROUPING(…)}, an integer, as columns of {@code keys}
 */
public record Grouping(
        Map<RexNode, RexNode> keys,
        List<Set<RexNode>> sets,
        Map<RexNode, Aggregation> aggregates,
        Map<RexNode, List<RexNode>> masks) {}
