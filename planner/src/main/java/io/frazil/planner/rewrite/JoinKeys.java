package io.frazil.planner.rewrite;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Link;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Computes below each join the expressions that it can match by, so that its keys and its range compare columns. */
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
        // Sorted by time, a view's rows can be freed as watermarks pass.
        boolean byTime = keyed && conjuncts.stream().anyMatch(this::isRangeOfTimes);
        boolean ranged = false;
        for (RexNode conjunct : conjuncts) {
            Link link = link(conjunct);
            // Beside keys, a range that can fail would see rows that the keys would have kept from it.
            boolean mayBeRange =
                    byTime ? isRangeOfTimes(conjunct) : (!keyed || join.kind().isAsOf() || effects.isSafe(conjunct));
            if (link != null && (link.isEquality() || (!ranged && mayBeRange))) {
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
        return build(ranged);
    }

    private boolean isRangeOfTimes(RexNode conjunct) {
        Link link = link(conjunct);
        return link != null && !link.isEquality() && Effects.isTime(link.left()) && effects.isSafe(conjunct);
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

    private RelNode build(boolean ranged) {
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
        List<RexNode> above = new ArrayList<>();
        // An inner join without a residual may turn out to be a threshold.
        boolean postponed =
                ranged && join.kind() == Kind.INNER && Positions.within(Scalars.and(residual), 0, leftWidth);
        residual.forEach(condition -> (postponed ? above : conditions).add(Positions.move(condition, target)));
        RelNode result = Nodes.filter(new JoinNode(join.kind(), left, right, Scalars.and(conditions)), above);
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
}
