package io.frazil.planner.unnest;

import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * A subquery as {@code SELECT columns FROM base WHERE conditions}. The columns and conditions are over the base's row,
 * and may use the outer row.
 */
record Lifted(RelNode base, List<RexNode> conditions, List<RexNode> columns) {
    static Lifted whole(RelNode node) {
        return new Lifted(node, List.of(), Nodes.columns(node));
    }

    static boolean isCorrelated(RexNode expression) {
        return Scalars.contains(expression, Scalars::isColumn);
    }

    static boolean isCorrelated(RelNode node) {
        return Trees.containsExpression(node, Lifted::isCorrelated);
    }
}
