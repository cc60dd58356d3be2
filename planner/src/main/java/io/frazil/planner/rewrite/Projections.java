package io.frazil.planner.rewrite;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Nulls;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SortNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves projections up and merges them. Above a join, one that can fail sees only the rows that the join kept, as in
 * PostgreSQL; and joins that it separated can be ordered together.
 */
public final class Projections {
    private final Effects effects;
    private final Nulls nulls;

    private Projections(Effects effects) {
        this.effects = effects;
        this.nulls = new Nulls(effects);
    }

    public static RelNode pullUp(RelNode root, Effects effects) {
        return Trees.bottomUp(root, new Projections(effects)::pullUp);
    }

    /** A projection of {@code input}, merged with it if that is a projection too. */
    static RelNode merged(RelNode input, List<RexNode> expressions, Effects effects) {
        return input instanceof LogicalProject below && canInline(expressions, below, effects)
                ? Nodes.project(below.getInput(), Positions.inline(expressions, below.getProjects()))
                : Nodes.project(input, expressions);
    }

    /** Whether {@code expressions} over the output of {@code project} may be rewritten to be over its input. */
    static boolean canInline(List<RexNode> expressions, LogicalProject project, Effects effects) {
        List<RexNode> definitions = project.getProjects();
        return expressions.stream().allMatch(expression -> Positions.inlinesCheaply(expression, definitions))
                && Positions.used(expressions).asList().stream()
                        .noneMatch(column -> effects.isVolatile(definitions.get(column)));
    }

    private RelNode pullUp(RelNode node) {
        if (node instanceof LogicalProject project) {
            return merged(project.getInput(), project.getProjects(), effects);
        }
        if (node instanceof LogicalFilter filter
                && filter.getInput() instanceof LogicalProject below
                && canInline(List.of(filter.getCondition()), below, effects)) {
            RexNode condition = Positions.inline(filter.getCondition(), below.getProjects());
            return Nodes.project(Nodes.filter(below.getInput(), condition), below.getProjects());
        }
        if (node instanceof SortNode sort && sort.cuts()) {
            return cutFirst(sort);
        }
        return node instanceof JoinNode join && join.kind() != Kind.FULL ? pullAbove(join) : node;
    }

    /** Computes columns and scalar subqueries only for the rows that a limit keeps, unless it orders by them. */
    private RelNode cutFirst(SortNode sort) {
        if (sort.getInput() instanceof LogicalProject below) {
            IntUnaryOperator source =
                    column -> Positions.columnOf(below.getProjects().get(column));
            if (sort.order().stream().allMatch(key -> source.applyAsInt(key.column()) >= 0)) {
                return merged(cutFirst(sort.over(below.getInput(), source)), below.getProjects(), effects);
            }
        }
        if (sort.getInput() instanceof JoinNode join
                && join.kind() == Kind.SINGLE
                && sort.usedColumns().length() <= Nodes.width(join.getLeft())) {
            RelNode kept = cutFirst(sort.over(join.getLeft(), column -> column));
            return sort.withoutCut(new JoinNode(Kind.SINGLE, kept, join.getRight(), join.condition()));
        }
        return sort;
    }

    private RelNode pullAbove(JoinNode join) {
        boolean fromLeft = shouldRise(join.getLeft(), join);
        boolean fromRight = shouldRise(join.getRight(), join);
        if (!fromLeft && !fromRight) {
            return join;
        }
        RelNode left = fromLeft ? join.getLeft().getInput(0) : join.getLeft();
        List<RexNode> leftRow = fromLeft ? Trees.expressions(join.getLeft()) : Nodes.columns(left);
        RelNode right = fromRight ? join.getRight().getInput(0) : join.getRight();
        List<RexNode> rightRow = new ArrayList<>(fromRight ? Trees.expressions(join.getRight()) : Nodes.columns(right));
        if (join.kind().padsRight()) {
            right = keepBelowPadding(right, rightRow);
        }
        List<RexNode> row = Nodes.concat(leftRow, Positions.shift(rightRow, Nodes.width(left)));
        if (!Positions.inlinesCheaply(join.condition(), row)) {
            return join;
        }
        RelNode joined = new JoinNode(join.kind(), left, right, Positions.inline(join.condition(), row));
        List<RexNode> mark = Nodes.columns(joined, Nodes.range(Nodes.width(left), Nodes.width(joined)));
        return Nodes.project(joined, join.kind().givesRight() ? row : Nodes.concat(leftRow, mark));
    }

    private boolean shouldRise(RelNode input, JoinNode join) {
        if (!(input instanceof LogicalProject project) || effects.anyVolatile(project.getProjects())) {
            return false;
        }
        RelNode below = project.getInput();
        while (below instanceof LogicalFilter) {
            below = below.getInput(0);
        }
        return !effects.areSafe(project.getProjects()) || (below instanceof JoinNode && join.kind() == Kind.INNER);
    }

    /** Leaves under an outer join those of {@code row} that would not be null for a padded row, as columns of input. */
    private RelNode keepBelowPadding(RelNode input, List<RexNode> row) {
        ImmutableBitSet all = ImmutableBitSet.range(Nodes.width(input));
        List<RexNode> kept = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            RexNode expression = row.get(i);
            if (!nulls.propagates(expression, all)) {
                row.set(i, Scalars.input(Nodes.width(input) + kept.size(), Scalars.typeOf(expression)));
                kept.add(expression);
            }
        }
        return Nodes.extend(input, kept);
    }
}
