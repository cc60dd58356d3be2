package io.frazil.planner.rewrite;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Nulls;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Weakens an outer join whose padded rows the conditions above it would remove, or whose check cannot fail. */
final class OuterJoins {
    private final Nulls nulls;
    private final Keys keys = new Keys();

    OuterJoins(Nulls nulls) {
        this.nulls = nulls;
    }

    RelNode simplify(JoinNode join, List<RexNode> above) {
        Kind kind = join.kind() == Kind.SINGLE && keys.matchesAtMostOne(join) ? Kind.LEFT : join.kind();
        if (kind != Kind.LEFT && kind != Kind.FULL) {
            return join;
        }
        int leftWidth = Nodes.width(join.getLeft());
        RexNode condition = Scalars.and(above);
        boolean padsRight = !nulls.rejects(condition, ImmutableBitSet.range(leftWidth, Nodes.width(join)));
        boolean padsLeft = kind == Kind.FULL && !nulls.rejects(condition, ImmutableBitSet.range(leftWidth));
        if (padsLeft) {
            return padsRight ? join : swapped(join, Kind.LEFT);
        }
        return new JoinNode(padsRight ? Kind.LEFT : Kind.INNER, join.getLeft(), join.getRight(), join.condition());
    }

    /** A join of the right input with the left one, with its columns put back in their order. */
    private static RelNode swapped(JoinNode join, Kind kind) {
        int leftWidth = Nodes.width(join.getLeft());
        int rightWidth = Nodes.width(join.getRight());
        IntUnaryOperator target = column -> column < leftWidth ? column + rightWidth : column - leftWidth;
        RelNode joined = new JoinNode(kind, join.getRight(), join.getLeft(), Positions.move(join.condition(), target));
        return Nodes.project(
                joined,
                Nodes.columns(join).stream()
                        .map(column -> Positions.move(column, target))
                        .toList());
    }
}
