package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * An aggregate of the registry over input columns.
 *
 * @param function the registry's stable identifier
 * @param arguments for an ordered-set aggregate, the direct arguments, which are the same throughout a group, and then
 *     the aggregated one
 * @param filter the boolean column that a row must be true in, or {@link #NO_FILTER}
 * @param order from ORDER BY inside the call, or from WITHIN GROUP
 */
public record AggregateCall(
        String function, List<Integer> arguments, boolean distinct, int filter, List<SortKey> order, SqlType type) {
    public static final int NO_FILTER = -1;

    /** The same call, of columns that have moved. */
    public AggregateCall moved(IntUnaryOperator target) {
        return new AggregateCall(
                function,
                arguments.stream().map(target::applyAsInt).toList(),
                distinct,
                filter == NO_FILTER ? filter : target.applyAsInt(filter),
                order.stream()
                        .map(key -> new SortKey(target.applyAsInt(key.column()), key.descending(), key.nullsFirst()))
                        .toList(),
                type);
    }
}
