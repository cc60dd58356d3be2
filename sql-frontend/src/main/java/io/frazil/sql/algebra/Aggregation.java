package io.frazil.sql.algebra;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate.
 *
 * @param function the registry's identifier
 * @param arguments for an ordered-set aggregate, the direct arguments and then the aggregated one
 * @param order from ORDER BY inside the call, or from WITHIN GROUP
 */
public record Aggregation(
        String function,
        List<RexNode> arguments,
        boolean distinct,
        @Nullable RexNode filter,
        List<Ordering> order,
        SqlType type) {}
