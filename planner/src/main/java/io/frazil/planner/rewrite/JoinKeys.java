package io.frazil.planner.rewrite;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.JoinCondition;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Link;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.TopNNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Computes below each join the expressions that it can match by, so that its keys and its range compare columns. A join
 * that only asks whether there is a match gets a right input that changes only when the answer might.
 */
public final class JoinKeys {
    private final Effects effects;
    private final JoinNode join;
    private final int leftWidth;
    private final List<RexNode> leftValues = new ArrayList<>();
    private final List<RexNode> rightValues = new ArrayList<>();
    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<RexNode> residual = new ArrayList<>();

    private JoinKeys(JoinNode join, Effects effects) {
        this.effects = effects;
        this.join = join;
        this.leftWidth = Nodes.width(join.getLeft());
    }

    public static RelNode apply(RelNode root, Effects effects) {
        return Trees.bottomUp(
                root, node -> node instanceof JoinNode join ? new JoinKeys(join, effects).rewrite() : node);
    }

    private RelNode rewrite() {
        List<RexNode> conjuncts = Scalars.conjuncts(join.condition());
        boolean keyed = conjuncts.stream().map(this::link).anyMatch(link -> link != null && link.isEquality());
        boolean ranged = false;
        for (RexNode conjunct : conjuncts) {
            Link link = link(conjunct);
            // Beside keys, a range that can fail would see rows that the keys would have kept from it.
            if (link != null && (link.isEquality() || (!ranged && (!keyed || effects.isSafe(conjunct))))) {
                ranged |= !link.isEquality();
                add(
                        guarded(link.left(), 0, leftWidth),
                        link.comparison(),
                        Positions.shift(guarded(link.right(), leftWidth, Integer.MAX_VALUE), -leftWidth));
            } else {
                residual.add(conjunct);
            }
        }
        if (!keyed) {
            keyByLeftConditions();
        }
        return build(keyed);
    }

    private @Nullable Link link(RexNode conjunct) {
        return effects.isVolatile(conjunct) ? null : Link.of(conjunct, leftWidth);
    }

    /** A value that can fail, computed only where the earlier conditions on its own side hold. */
    private RexNode guarded(RexNode value, int from, int to) {
        if (effects.isSafe(value)) {
            return value;
        }
        List<RexNode> guards = residual.stream()
                .filter(condition -> Positions.within(condition, from, to) && !effects.isVolatile(condition))
                .toList();
        return Scalars.onlyIf(Scalars.and(guards), value);
    }

    /** Keeps the left rows that cannot match anything from being visited for each change on the right. */
    private void keyByLeftConditions() {
        List<RexNode> conditions = residual.stream()
                .filter(condition -> Positions.within(condition, 0, leftWidth) && effects.isSafe(condition))
                .toList();
        if (!conditions.isEmpty()) {
            residual.removeAll(conditions);
            add(Scalars.and(conditions), Comparison.EQUAL, Scalars.TRUE);
        }
    }

    private void add(RexNode left, Comparison comparison, RexNode right) {
        leftValues.add(left);
        comparisons.add(comparison);
        rightValues.add(right);
    }

    private RelNode build(boolean keyed) {
        List<RexNode> leftRow = Nodes.columns(join.getLeft());
        List<RexNode> rightRow = Nodes.columns(join.getRight());
        List<Integer> leftPositions = place(leftValues, leftRow);
        List<Integer> rightPositions = place(rightValues, rightRow);
        RelNode left = Projections.merged(join.getLeft(), leftRow, effects);
        RelNode right = Projections.merged(join.getRight(), rightRow, effects);
        int added = leftRow.size() - leftWidth;
        List<RexNode> conditions = new ArrayList<>();
        for (int i = 0; i < comparisons.size(); i++) {
            conditions.add(Scalars.compare(
                    comparisons.get(i),
                    Nodes.column(left, leftPositions.get(i)),
                    Positions.shift(Nodes.column(right, rightPositions.get(i)), leftRow.size())));
        }
        IntUnaryOperator target = column -> column < leftWidth ? column : column + added;
        residual.forEach(condition -> conditions.add(Positions.move(condition, target)));
        JoinNode joined = new JoinNode(join.kind(), left, right, Scalars.and(conditions));
        RelNode result = JoinNode.givesRight(join.kind()) ? joined : withOneWitness(joined, keyed);
        return Nodes.project(
                result,
                Nodes.columns(join).stream()
                        .map(column -> Positions.move(column, target))
                        .toList());
    }

    /** The position of each value in {@code row}, to which those that are not columns are appended. */
    private static List<Integer> place(List<RexNode> values, List<RexNode> row) {
        List<Integer> positions = new ArrayList<>();
        for (RexNode value : values) {
            RexNode plain = Scalars.withoutLabel(value);
            if (!row.contains(plain)) {
                row.add(plain);
            }
            positions.add(row.indexOf(plain));
        }
        return positions;
    }

    /** For each key, only the right row that matches most: the greatest for {@code left < right}, or any without a range. */
    private static RelNode withOneWitness(JoinNode join, boolean keyed) {
        JoinCondition condition = JoinCondition.of(join);
        Join.Condition range = condition.range();
        if (!condition.residual().isEmpty() || (keyed && range == null) || new Keys().matchesAtMostOne(join)) {
            return join;
        }
        List<SortKey> order = range == null
                ? List.of()
                : List.of(new SortKey(range.right(), range.comparison().holds(-1), false));
        TopNNode.Cut first = new TopNNode.Cut(TopN.Ranking.ROW_NUMBER, 0, 1, false);
        RelNode witness = new TopNNode(join.getRight(), condition.rightKeys(), order, first);
        return new JoinNode(join.kind(), join.getLeft(), witness, join.condition());
    }
}
