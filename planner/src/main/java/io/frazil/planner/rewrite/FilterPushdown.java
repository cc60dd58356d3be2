package io.frazil.planner.rewrite;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Constants;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.JoinCondition;
import io.frazil.planner.analysis.Nulls;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;

/**
 * Moves conditions towards the scans. They travel as a list in the order of evaluation. A safe one goes as far as it
 * can. One that can fail passes an operator only if that keeps all rows, and all conditions before it pass too.
 */
public final class FilterPushdown {
    private final Effects effects;
    private final Disjunctions disjunctions;
    private final OuterJoins outerJoins;
    private final IdentityHashMap<RelNode, RelNode> shared = new IdentityHashMap<>();

    private FilterPushdown(Effects effects) {
        this.effects = effects;
        this.disjunctions = new Disjunctions(effects);
        this.outerJoins = new OuterJoins(new Nulls(effects));
    }

    public static RelNode apply(RelNode root, Effects effects) {
        return new FilterPushdown(effects).push(root, List.of());
    }

    /** The rows of {@code node} that meet {@code conditions}. */
    private RelNode push(RelNode node, List<RexNode> conditions) {
        if (node instanceof LogicalFilter filter) {
            return push(filter.getInput(), Nodes.concat(disjunctions.conjuncts(filter.getCondition()), conditions));
        }
        if (node instanceof JoinNode join) {
            RelNode simplified = outerJoins.simplify(join, conditions);
            return simplified instanceof JoinNode plain
                    ? pushIntoJoin(plain, conditions)
                    : push(simplified, conditions);
        }
        if (node instanceof SharedNode) {
            RelNode rewritten = shared.get(node);
            if (rewritten == null) {
                rewritten = new SharedNode(push(node.getInput(0), List.of()));
                shared.put(node, rewritten);
            }
            return filter(rewritten, conditions);
        }
        List<RexNode> staying = new ArrayList<>();
        List<RexNode> passing = new ArrayList<>();
        for (RexNode condition : conditions) {
            boolean safe = effects.isSafe(condition);
            if ((safe || staying.isEmpty()) && passes(node, condition, safe)) {
                passing.addAll(disjunctions.conjuncts(overInput(node, condition)));
            } else {
                staying.add(condition);
            }
        }
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            inputs.add(push(input, inputs.isEmpty() || node instanceof SetOp ? passing : List.of()));
        }
        return filter(Nodes.withInputs(node, inputs), staying);
    }

    private boolean passes(RelNode node, RexNode condition, boolean safe) {
        if (node instanceof LogicalProject project) {
            return Projections.canInline(List.of(condition), project, effects);
        }
        if (node instanceof AggregateNode aggregate) {
            int keys = aggregate.keys().size();
            return keys > 0 && Positions.within(condition, 0, keys) && !effects.isVolatile(condition);
        }
        if (node instanceof PassingNode passing) {
            return safe
                    && Positions.within(condition, 0, Nodes.width(passing.getInput()))
                    && Positions.used(condition).asList().stream().allMatch(passing::separates);
        }
        if (node instanceof DependentJoinNode join) {
            return safe && Positions.within(condition, 0, Nodes.width(join.getLeft()));
        }
        return node instanceof LogicalUnion || (safe && node instanceof SetOp);
    }

    private static RexNode overInput(RelNode node, RexNode condition) {
        if (node instanceof LogicalProject project) {
            return Positions.inline(condition, project.getProjects());
        }
        return node instanceof AggregateNode aggregate ? Positions.move(condition, aggregate.keys()::get) : condition;
    }

    private RelNode pushIntoJoin(JoinNode join, List<RexNode> conditions) {
        Kind kind = join.kind();
        int leftWidth = Nodes.width(join.getLeft());
        int width = leftWidth + Nodes.width(join.getRight());
        List<RexNode> on = disjunctions.conjuncts(join.condition());
        List<RexNode> above = new ArrayList<>();
        (kind == Kind.INNER ? on : above).addAll(conditions);
        List<RexNode> toLeft = new ArrayList<>();
        List<RexNode> toRight = new ArrayList<>();
        if (kind != Kind.FULL) {
            take(above, 0, leftWidth, toLeft);
            if (kind == Kind.INNER || kind == Kind.SEMI) {
                take(on, 0, leftWidth, toLeft);
            }
            take(on, leftWidth, width, toRight);
        }
        List<RexNode> remaining = withoutRepeats(on);
        List<Join.Condition> equalities = kind == Kind.FULL
                ? List.of()
                : JoinCondition.of(new JoinNode(kind, join.getLeft(), join.getRight(), Scalars.and(remaining)))
                        .keys();
        RelNode left = push(join.getLeft(), toLeft);
        List<RexNode> fixedByLeft =
                fixedBy(left, Join.Condition::left, join.getRight(), Join.Condition::right, equalities);
        RelNode right = push(join.getRight(), Nodes.concat(Positions.shift(toRight, -leftWidth), fixedByLeft));
        if (kind == Kind.INNER) {
            List<RexNode> fixedByRight = fixedBy(right, Join.Condition::right, left, Join.Condition::left, equalities);
            left = fixedByRight.isEmpty() ? left : push(left, fixedByRight);
        }
        return filter(new JoinNode(kind, left, right, Scalars.and(remaining)), above);
    }

    /** Moves to {@code target} the safe conditions on some columns, and adds what the others imply about them. */
    private void take(List<RexNode> conditions, int from, int to, List<RexNode> target) {
        List<RexNode> others = new ArrayList<>();
        for (RexNode condition : conditions) {
            if (Positions.within(condition, from, to) && effects.isSafe(condition)) {
                target.add(condition);
            } else {
                others.add(condition);
                target.addAll(Scalars.conjuncts(disjunctions.implied(condition, from, to)));
            }
        }
        conditions.clear();
        conditions.addAll(others);
    }

    /** From {@code a = b} and a fixed value of {@code a} in one input, the condition that {@code b} has it in the other. */
    private List<RexNode> fixedBy(
            RelNode source,
            Function<Join.Condition, Integer> sourceColumn,
            RelNode target,
            Function<Join.Condition, Integer> targetColumn,
            List<Join.Condition> equalities) {
        Map<Integer, RexNode> fixed = equalities.isEmpty() ? Map.of() : Constants.of(source);
        List<RexNode> derived = new ArrayList<>();
        for (Join.Condition equality : equalities) {
            RexNode value = fixed.get(sourceColumn.apply(equality));
            int column = targetColumn.apply(equality);
            if (value != null && effects.isSafe(value) && !Constants.of(target).containsKey(column)) {
                derived.add(Scalars.compare(Comparison.EQUAL, Nodes.column(target, column), value));
            }
        }
        return derived;
    }

    private RelNode filter(RelNode input, List<RexNode> conditions) {
        return Nodes.filter(input, withoutRepeats(conditions));
    }

    private List<RexNode> withoutRepeats(List<RexNode> conditions) {
        Set<RexNode> seen = new HashSet<>();
        return conditions.stream()
                .filter(condition -> seen.add(condition) || effects.isVolatile(condition))
                .toList();
    }
}
