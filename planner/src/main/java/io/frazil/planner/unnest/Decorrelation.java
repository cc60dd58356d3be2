package io.frazil.planner.unnest;

import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.type.SqlType;
import io.frazil.functions.FunctionRegistry;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Replaces each dependent join by plain operators. */
public final class Decorrelation {
    private final Effects effects;
    private final Lifting lifting;
    private final EmptyGroups emptyGroups;
    private final FunctionRegistry functions;
    private final DependentJoinNode join;
    private final int leftWidth;

    private Decorrelation(DependentJoinNode join, Effects effects, FunctionRegistry functions, ZoneId zone) {
        this.effects = effects;
        this.lifting = new Lifting(effects);
        this.emptyGroups = new EmptyGroups(functions, zone);
        this.functions = functions;
        this.join = join;
        this.leftWidth = Nodes.width(join.getLeft());
    }

    public static RelNode apply(RelNode root, Effects effects, FunctionRegistry functions, ZoneId zone) {
        return Trees.bottomUp(
                root,
                node -> node instanceof DependentJoinNode join
                        ? new Decorrelation(join, effects, functions, zone).unnest()
                        : node);
    }

    private RelNode unnest() {
        Lifted right = lifting.lift(join.getRight());
        RelNode base = right.base();
        if (Trees.isUnit(base)) {
            return withOneRow(join.getLeft(), List.of(), right);
        }
        if (base instanceof AggregateNode aggregate && aggregate.keys().isEmpty()) {
            return withAggregate(aggregate, right);
        }
        if (!dependsOnLeft(base)) {
            return withRows(join.getLeft(), right);
        }
        RelNode expanded = base instanceof ExpandNode expand ? withExpansion(expand, right) : null;
        if (expanded != null) {
            return expanded;
        }
        RelNode filtered = Nodes.filter(base, right.conditions());
        List<RexNode> outer = outerUsedBy(filtered);
        Domain domain = domain(outer, filtered);
        DomainPushdown pushdown = new DomainPushdown(domain.values(), outer, this::dependsOnLeft, emptyGroups);
        RexNode sameValues = DomainPushdown.alike(outer, pushdown.at(Nodes.width(base)));
        return withRows(domain.input(), new Lifted(pushdown.push(filtered), List.of(sameValues), right.columns()));
    }

    /** An aggregate without keys has a row for every outer row, also where the grouped form of it has none. */
    private RelNode withAggregate(AggregateNode aggregate, Lifted right) {
        RelNode left = join.getLeft();
        if (!dependsOnLeft(aggregate)) {
            RelNode joined = new JoinNode(Kind.INNER, left, aggregate, Scalars.TRUE);
            return withOneRow(joined, Positions.shift(Nodes.columns(aggregate), leftWidth), right);
        }
        Lifted groups = mustWaitForGuard(aggregate) ? null : lifting.aggregate(aggregate);
        if (groups == null) {
            List<RexNode> outer = outerUsedBy(aggregate);
            Domain domain = domain(outer, aggregate);
            DomainPushdown pushdown = new DomainPushdown(domain.values(), outer, this::dependsOnLeft, emptyGroups);
            RelNode grouped = pushdown.groups(aggregate);
            left = domain.input();
            groups = new Lifted(
                    grouped,
                    List.of(DomainPushdown.alike(outer, pushdown.at(0))),
                    Nodes.columns(grouped, Nodes.range(outer.size(), Nodes.width(grouped))));
        }
        RelNode joined = new JoinNode(Kind.LEFT, left, groups.base(), guarded(overJoined(groups.conditions())));
        return withOneRow(joined, emptyGroups.fill(aggregate, overJoined(groups.columns())), right);
    }

    /** A set-returning call over the outer row needs no join. */
    private @Nullable RelNode withExpansion(ExpandNode expand, Lifted right) {
        Lifted arguments = lifting.lift(expand.getInput());
        boolean outer = join.kind() == Kind.LEFT && right.conditions().isEmpty();
        if (!Trees.isUnit(arguments.base())
                || !arguments.conditions().isEmpty()
                || (join.kind() != Kind.INNER && !outer)
                || expand.outer()
                || !join.guard().equals(Scalars.TRUE)) {
            return null;
        }
        RelNode input = Nodes.extend(join.getLeft(), overJoined(arguments.columns()));
        List<Expression.Call> calls =
                expand.over(input, column -> column + leftWidth).calls();
        RelNode expanded = new ExpandNode(input, calls, expand.ordinality() || outer, outer);
        List<RexNode> columns = overJoined(right.columns());
        if (outer) {
            RexNode found = Scalars.not(Scalars.isNull(Nodes.column(expanded, Nodes.width(expanded) - 1)));
            columns = columns.stream()
                    .map(column -> Scalars.onlyIf(found, column))
                    .toList();
        }
        return afterLeft(Nodes.filter(expanded, overJoined(right.conditions())), columns);
    }

    /** Finishes a join whose right base has exactly one row for each left row: {@code row}, over {@code joined}. */
    private RelNode withOneRow(RelNode joined, List<RexNode> row, Lifted right) {
        UnaryOperator<RexNode> overRow = expression -> bind(Positions.inline(expression, row));
        RexNode matches = guarded(right.conditions().stream().map(overRow).toList());
        List<RexNode> columns = right.columns().stream().map(overRow).toList();
        return switch (join.kind()) {
            case INNER -> afterLeft(Nodes.filter(joined, matches), columns);
            case SEMI -> afterLeft(Nodes.filter(joined, matches), List.of());
            case ANTI -> afterLeft(Nodes.filter(joined, Scalars.not(Scalars.isTrue(matches))), List.of());
            case MARK -> afterLeft(joined, List.of(Scalars.isTrue(matches)));
            default ->
                afterLeft(
                        joined,
                        columns.stream()
                                .map(column -> Scalars.onlyIf(matches, column))
                                .toList());
        };
    }

    /** Joins a right side whose base is not correlated. */
    private RelNode withRows(RelNode left, Lifted right) {
        Kind kind = join.kind();
        RexNode condition = guarded(overJoined(right.conditions()));
        if (!kind.givesRight()) {
            return new JoinNode(kind, left, right.base(), condition);
        }
        List<RexNode> columns = overJoined(right.columns());
        if (kind == Kind.INNER || right.columns().stream().allMatch(column -> Positions.columnOf(column) >= 0)) {
            return afterLeft(new JoinNode(kind, left, right.base(), condition), columns);
        }
        // What is computed above an outer join must still be null where there was no match.
        RelNode joined = new JoinNode(kind, left, Nodes.extend(right.base(), List.of(Scalars.TRUE)), condition);
        RexNode matched = Nodes.column(joined, Nodes.width(joined) - 1);
        return afterLeft(
                joined,
                columns.stream()
                        .map(column ->
                                Positions.columnOf(column) >= leftWidth ? column : Scalars.onlyIf(matched, column))
                        .toList());
    }

    private boolean dependsOnLeft(RelNode node) {
        return Lifted.isCorrelated(node) || mustWaitForGuard(node);
    }

    /** Whether {@code node} may be evaluated only once some left row has passed the guard. */
    private boolean mustWaitForGuard(RelNode node) {
        return !join.guard().equals(Scalars.TRUE) && !node.getInputs().isEmpty() && effects.canFail(node);
    }

    /**
     * The columns of the domain of {@code node}, as expressions of outer references; at least one. Equal values such as
     * 1.0 and 1.00 can give different results, so their text is among them too.
     */
    private List<RexNode> outerUsedBy(RelNode node) {
        List<RexNode> used = new ArrayList<>();
        for (RexNode reference : join.outer()) {
            if (Trees.containsExpression(node, expression -> Scalars.contains(expression, reference::equals))) {
                used.add(reference);
                if (!KeyForm.isExact(Scalars.typeOf(reference))) {
                    used.add(Scalars.cast(reference, SqlType.TEXT, functions));
                }
            }
        }
        return used.isEmpty() ? List.of(Scalars.TRUE) : used;
    }

    private Domain domain(List<RexNode> outer, RelNode reader) {
        List<RexNode> values = outer.stream().map(this::bind).toList();
        return Domain.of(join.getLeft(), values, join.guard(), effects.canFail(reader), effects);
    }

    private RexNode guarded(List<RexNode> conditions) {
        return Scalars.and(Nodes.concat(List.of(join.guard()), conditions));
    }

    /** Expressions over the right base and the outer row, as expressions over the joined row. */
    private List<RexNode> overJoined(List<RexNode> expressions) {
        return Positions.shift(expressions, leftWidth).stream().map(this::bind).toList();
    }

    private RexNode bind(RexNode expression) {
        return Scalars.rewrite(
                expression,
                part -> Scalars.isColumn(part)
                        ? Nodes.column(
                                join.getLeft(),
                                join.positions().get(join.outer().indexOf(part)))
                        : null);
    }

    private RelNode afterLeft(RelNode joined, List<RexNode> columns) {
        return Nodes.project(joined, Nodes.concat(Nodes.columns(join.getLeft()), columns));
    }
}
