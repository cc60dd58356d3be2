package io.frazil.planner.analysis;

import io.frazil.core.plan.Join;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A join's condition as the executor takes it: comparisons of a column with a column, and the rest. */
public record JoinCondition(List<Join.Condition> keys, Join.@Nullable Condition range, List<RexNode> residual) {
    public static JoinCondition of(JoinNode join) {
        int leftWidth = Nodes.width(join.getLeft());
        List<Join.Condition> keys = new ArrayList<>();
        Join.Condition range = null;
        List<RexNode> residual = new ArrayList<>();
        for (RexNode conjunct : Scalars.conjuncts(join.condition())) {
            Link link = Link.of(conjunct, leftWidth);
            int left = link == null ? -1 : Positions.columnOf(link.left());
            int right = link == null ? -1 : Positions.columnOf(link.right());
            if (link == null || left < 0 || right < 0 || (range != null && !link.isEquality())) {
                residual.add(conjunct);
            } else if (link.isEquality()) {
                keys.add(new Join.Condition(left, link.comparison(), right - leftWidth));
            } else {
                range = new Join.Condition(left, link.comparison(), right - leftWidth);
            }
        }
        return new JoinCondition(keys, range, residual);
    }

    public List<Integer> rightKeys() {
        return keys.stream().map(Join.Condition::right).distinct().toList();
    }
}
