package io.frazil.sql.algebra.node;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.sql.algebra.Scalars;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/** ORDER BY, OFFSET and LIMIT. The counts are bigints that use no columns; a null value means none. */
public final class SortNode extends PassingNode {
    private static final RexNode NONE = Scalars.nullOf(SqlType.INT8);

    private final List<SortKey> order;
    private final RexNode offset;
    private final RexNode limit;
    private final boolean withTies;

    public SortNode(RelNode input, List<SortKey> order, RexNode offset, RexNode limit, boolean withTies) {
        super(input);
        this.order = order;
        this.offset = offset;
        this.limit = limit;
        this.withTies = withTies;
    }

    public List<SortKey> order() {
        return order;
    }

    public RexNode offset() {
        return offset;
    }

    public RexNode limit() {
        return limit;
    }

    public boolean withTies() {
        return withTies;
    }

    /** Whether it may leave rows out. */
    public boolean cuts() {
        return !offset.equals(NONE) || !limit.equals(NONE);
    }

    /** All rows of {@code rows}, in this order. */
    public RelNode withoutCut(RelNode rows) {
        return order.isEmpty() ? rows : new SortNode(rows, order, NONE, NONE, false);
    }

    /** The same rows in no order, chosen separately for each value of {@code partition}. */
    public TopNNode asTopN(List<Integer> partition) {
        long skipped = count(offset, "OFFSET", SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE, 0);
        long kept = count(limit, "LIMIT", SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, TopN.NO_LIMIT);
        if (kept > Long.MAX_VALUE - skipped) {
            kept = TopN.NO_LIMIT;
        }
        RelNode source = input;
        if (withTies && skipped > 0) {
            // Ties count at the end only, so the first rows are skipped by their numbers.
            source = new TopNNode(
                    source, partition, order, new TopNNode.Cut(TopN.Ranking.ROW_NUMBER, skipped, TopN.NO_LIMIT, false));
            skipped = 0;
        }
        TopN.Ranking ranking = withTies ? TopN.Ranking.RANK : TopN.Ranking.ROW_NUMBER;
        return new TopNNode(source, partition, order, new TopNNode.Cut(ranking, skipped, kept, false));
    }

    private static long count(RexNode expression, String clause, SqlState ifNegative, long ifNull) {
        Datum value = Scalars.valueOf(expression);
        if (value == null) {
            throw SqlException.unsupported(clause + " that is not a constant, in a view or a correlated subquery,");
        }
        if (value.isNull()) {
            return ifNull;
        }
        long count = value.toCell().getLong();
        if (count < 0) {
            throw new SqlException(ifNegative, clause + " must not be negative");
        }
        return count;
    }

    @Override
    public List<SqlType> addedTypes() {
        return List.of();
    }

    @Override
    public boolean separates(int column) {
        return !cuts();
    }

    @Override
    public SortNode over(RelNode newInput, IntUnaryOperator target) {
        return new SortNode(newInput, Nodes.moveOrder(order, target), offset, limit, withTies);
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return cuts() && !columns.isEmpty() ? asTopN(columns) : this;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("order", order)
                .item("offset", offset)
                .item("limit", limit)
                .item("withTies", withTies);
    }
}
