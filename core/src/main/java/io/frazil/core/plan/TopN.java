package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of each partition whose rank is above {@code offset} and at most {@code offset + limit}. Ties that the
 * ranking must break are broken by the rows' bytes.
 *
 * @param limit a count, or {@link #NO_LIMIT}
 * @param withRank whether the rank is added as a last column
 * @param appendOnly whether the input never loses a row, so that rows beyond the limit need not be kept
 */
public record TopN(
        PlanNode input,
        List<Integer> partition,
        List<SortKey> order,
        Ranking ranking,
        long offset,
        long limit,
        boolean withRank,
        boolean appendOnly)
        implements PlanNode {
    public static final long NO_LIMIT = -1;

    /** How rows that tie are numbered. */
    public enum Ranking {
        ROW_NUMBER,
        RANK,
        DENSE_RANK
    }

    @Override
    public List<SqlType> types() {
        List<SqlType> types = new ArrayList<>(input.types());
        if (withRank) {
            types.add(SqlType.INT8);
        }
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
