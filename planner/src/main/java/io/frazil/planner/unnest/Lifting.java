package io.frazil.planner.unnest;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.SortNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves what uses the outer row towards the top of a subquery. An equality with the outer row passes an aggregate, a
 * limit or a window by becoming one of its grouping or partitioning columns.
 */
final class Lifting {
    private final Effects effects;

    Lifting(Effects effects) {
        this.effects = effects;
    }

    /** The same rows as {@code node}. The base is still correlated if not everything could be lifted. */
    Lifted lift(RelNode node) {
        if (node instanceof LogicalProject project) {
            return project(project);
        }
        if (!Lifted.isCorrelated(node)) {
            return Lifted.whole(node);
        }
        if (node instanceof SharedNode || (node instanceof SortNode sort && !sort.cuts())) {
            return lift(node.getInput(0));
        }
        Lifted lifted = null;
        if (node instanceof LogicalFilter filter) {
            lifted = filter(filter);
        } else if (node instanceof JoinNode join) {
            lifted = join(join);
        } else if (node instanceof AggregateNode aggregate && !aggregate.keys().isEmpty()) {
            lifted = aggregate(aggregate);
        } else if (node instanceof PassingNode passing) {
            lifted = passing(passing);
        }
        return lifted == null ? Lifted.whole(node) : lifted;
    }

    private Lifted project(LogicalProject project) {
        List<RexNode> expressions = project.getProjects();
        if (effects.anyVolatile(expressions) && !Lifted.isCorrelated(project)) {
            return Lifted.whole(project);
        }
        Lifted below = lift(project.getInput());
        if (effects.anyVolatile(below.columns())
                || !expressions.stream().allMatch(each -> Positions.inlinesCheaply(each, below.columns()))) {
            return new Lifted(project.getInput(), List.of(), expressions);
        }
        return new Lifted(below.base(), below.conditions(), Positions.inline(expressions, below.columns()));
    }

    private @Nullable Lifted filter(LogicalFilter filter) {
        Lifted below = lift(filter.getInput());
        if (effects.anyVolatile(below.columns())) {
            return null;
        }
        List<RexNode> lifted = new ArrayList<>(below.conditions());
        List<RexNode> staying = sort(Positions.inline(filter.getCondition(), below.columns()), lifted);
        return new Lifted(Nodes.filter(below.base(), staying), lifted, below.columns());
    }

    /** Adds to {@code lifted} the conjuncts that use the outer row, or that those may guard, and gives the rest. */
    private List<RexNode> sort(RexNode condition, List<RexNode> lifted) {
        List<RexNode> staying = new ArrayList<>();
        for (RexNode conjunct : Scalars.conjuncts(condition)) {
            boolean stays = !Lifted.isCorrelated(conjunct) && (lifted.isEmpty() || effects.isSafe(conjunct));
            (stays ? staying : lifted).add(conjunct);
        }
        return staying;
    }

    private @Nullable Lifted join(JoinNode join) {
        if (join.kind() == Kind.FULL) {
            return null;
        }
        boolean inner = join.kind() == Kind.INNER;
        Lifted left = lift(join.getLeft());
        Lifted right = inner ? lift(join.getRight()) : Lifted.whole(join.getRight());
        int width = Nodes.width(left.base());
        List<RexNode> row = Nodes.concat(left.columns(), Positions.shift(right.columns(), width));
        if (effects.anyVolatile(row)) {
            return null;
        }
        RexNode condition = Positions.inline(join.condition(), row);
        List<RexNode> lifted = Nodes.concat(left.conditions(), Positions.shift(right.conditions(), width));
        if (inner) {
            RexNode staying = Scalars.and(sort(condition, lifted));
            return new Lifted(new JoinNode(Kind.INNER, left.base(), right.base(), staying), lifted, row);
        }
        boolean mayFail = join.kind() == Kind.SINGLE || !effects.isSafe(condition);
        if (Lifted.isCorrelated(condition) || (mayFail && !lifted.isEmpty())) {
            return null;
        }
        RelNode base = new JoinNode(join.kind(), left.base(), right.base(), condition);
        return new Lifted(base, lifted, Nodes.concat(left.columns(), appended(base, width)));
    }

    /** The aggregate grouped also by what its input equates with the outer row. An empty group then has no row. */
    @Nullable
    Lifted aggregate(AggregateNode aggregate) {
        Partitioned input = partition(aggregate.getInput(), aggregate.usedColumns());
        if (input == null) {
            return null;
        }
        AggregateNode moved = aggregate.over(input.node(), input::position);
        int added = input.partition().size();
        RelNode base = new AggregateNode(input.node(), Nodes.concat(input.partition(), moved.keys()), moved.calls());
        List<RexNode> conditions = input.conditions().stream()
                .map(condition -> Positions.move(condition, input.partition()::indexOf))
                .toList();
        return new Lifted(base, conditions, appended(base, added));
    }

    private @Nullable Lifted passing(PassingNode node) {
        Partitioned input = partition(node.getInput(), node.usedColumns());
        if (input == null || (node instanceof ExpandNode && !input.conditions().isEmpty())) {
            return null;
        }
        RelNode base = node.over(input.node(), input::position).separatelyFor(input.partition());
        return new Lifted(
                base, input.conditions(), Nodes.concat(input.columns(), appended(base, Nodes.width(input.node()))));
    }

    /**
     * An operator's input without the outer row.
     *
     * @param partition the columns of {@code node} that {@code conditions} equate with the outer row
     * @param columns the original input's columns
     * @param used those of them that the operator reads, which are the last columns of {@code node}
     */
    private record Partitioned(
            RelNode node,
            List<Integer> partition,
            List<RexNode> conditions,
            List<RexNode> columns,
            ImmutableBitSet used) {
        int position(int column) {
            return Nodes.width(node) - used.cardinality() + used.indexOf(column);
        }
    }

    private @Nullable Partitioned partition(RelNode input, ImmutableBitSet used) {
        Lifted below = lift(input);
        List<RexNode> read = used.asList().stream().map(below.columns()::get).toList();
        if (Lifted.isCorrelated(below.base())
                || read.stream().anyMatch(Lifted::isCorrelated)
                || !effects.areSafe(read)) {
            return null;
        }
        int width = Nodes.width(below.base());
        List<RexNode> equated = new ArrayList<>();
        List<RexNode> conditions = new ArrayList<>();
        for (RexNode condition : below.conditions()) {
            if (Positions.used(condition).isEmpty()) {
                conditions.add(condition);
                continue;
            }
            RexNode inner = innerSide(condition);
            if (inner == null || (!effects.isSafe(inner) && !conditions.isEmpty())) {
                return null;
            }
            RexNode column = Scalars.input(width + equated.size(), Scalars.typeOf(inner));
            conditions.add(Scalars.replace(condition, Map.of(inner, column)));
            equated.add(inner);
        }
        RelNode node = Nodes.extend(below.base(), Nodes.concat(equated, read));
        return new Partitioned(node, Nodes.range(width, width + equated.size()), conditions, below.columns(), used);
    }

    /** What {@code condition} equates with the outer row, if it is such an equality. */
    private static @Nullable RexNode innerSide(RexNode condition) {
        if (!condition.isA(SqlKind.EQUALS) && !condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
            return null;
        }
        List<RexNode> sides = Scalars.operands(condition);
        for (int i = 0; i < 2; i++) {
            if (!Lifted.isCorrelated(sides.get(i))
                    && Positions.used(sides.get(1 - i)).isEmpty()) {
                return sides.get(i);
            }
        }
        return null;
    }

    private static List<RexNode> appended(RelNode node, int from) {
        return Nodes.columns(node, Nodes.range(from, Nodes.width(node)));
    }
}
