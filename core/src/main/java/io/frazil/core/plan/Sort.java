package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY, OFFSET and LIMIT in an ad-hoc query. The sort is stable. Without an order, reading stops at the limit.
 *
 * @param offset a bigint expression without input columns, like {@code limit}; a null value means none
 * @param withTies whether rows that tie with the last one are given too
 * @param presorted by how many leading keys the input is in order already, so that reading can stop soon after the limit
 */
public record Sort(
        PlanNode input,
        List<SortKey> order,
        @Nullable Expression offset,
        @Nullable Expression limit,
        boolean withTies,
        int presorted)
        implements PlanNode {
    /** A sort of rows that come in any order. */
    public Sort(
            PlanNode input,
            List<SortKey> order,
            @Nullable Expression offset,
            @Nullable Expression limit,
            boolean withTies) {
        this(input, order, offset, limit, withTies, 0);
    }

    @Override
    public List<SqlType> types() {
        return input.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
