package io.frazil.planner.rewrite;

import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.TopN;
import io.frazil.planner.analysis.Link;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.TopNNode;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;

/**
 * Lets a view compare its rows with a scalar subquery as with a threshold, even if nothing proves that the subquery has
 * one row. The check for a second row becomes a join of its own, which a change of the value does not disturb.
 */
public final class ScalarChecks {
    private ScalarChecks() {}

    public static RelNode separate(RelNode root) {
        return Trees.bottomUp(
                root,
                node -> node instanceof LogicalFilter filter
                                && filter.getInput() instanceof JoinNode join
                                && isComparedWithScalar(filter, join)
                        ? Nodes.filter(withOwnCheck(join), filter.getCondition())
                        : node);
    }

    private static boolean isComparedWithScalar(LogicalFilter filter, JoinNode join) {
        return join.kind() == Kind.SINGLE
                && join.condition().equals(Scalars.TRUE)
                && Scalars.conjuncts(filter.getCondition()).stream()
                        .anyMatch(conjunct -> Link.of(conjunct, Nodes.width(join.getLeft())) != null);
    }

    private static RelNode withOwnCheck(JoinNode join) {
        RelNode scalar = new SharedNode(join.getRight());
        RelNode second = new SharedNode(Nodes.narrow(row(scalar, 1), 0));
        RelNode twice = Nodes.project(Nodes.union(List.of(second, second)), List.of(Scalars.TRUE));
        RelNode checked = new JoinNode(Kind.SINGLE, join.getLeft(), twice, Scalars.TRUE);
        int width = Nodes.width(join.getLeft());
        // The filter passes every row. It uses the join's column, so that the join is not dropped.
        RelNode passed = Nodes.narrow(Nodes.filter(checked, Scalars.isNull(Nodes.column(checked, width))), width);
        return new JoinNode(Kind.LEFT, passed, row(scalar, 0), Scalars.TRUE);
    }

    private static RelNode row(RelNode rows, int skipped) {
        return new TopNNode(rows, List.of(), List.of(), new TopNNode.Cut(TopN.Ranking.ROW_NUMBER, skipped, 1, false));
    }
}
