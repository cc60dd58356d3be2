package io.frazil.planner.temporal;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Join.Kind;
import io.frazil.functions.FunctionRegistry;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.TemporalNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Turns the conditions on {@code now()} in filters and inner joins into temporal filters, and refuses other uses. */
public final class TemporalFilters {
    private final Effects effects;
    private final TimeBounds timeBounds;

    private TemporalFilters(Effects effects, TimeBounds timeBounds) {
        this.effects = effects;
        this.timeBounds = timeBounds;
    }

    public static RelNode apply(RelNode root, Effects effects, FunctionRegistry functions, ZoneId zone) {
        return Trees.bottomUp(root, new TemporalFilters(effects, new TimeBounds(effects, functions, zone))::rewrite);
    }

    /** Fails if {@code now()} is still used anywhere but in a temporal filter. */
    public static RelNode refuseOthers(RelNode root) {
        if (Trees.containsExpression(root, Effects::usesNow)) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "this use of now() is not supported in a materialized view or sink")
                    .withDetail("Its result could change for every row at every moment.")
                    .withHint("Use now() only in WHERE, HAVING or an inner join's ON, on one side of a comparison whose"
                            + " other side has the columns, as in order_time > now() - interval '5 minutes'."
                            + " Compute anything else in the query that reads the view.");
        }
        return root;
    }

    private RelNode rewrite(RelNode node) {
        if (Trees.expressions(node).stream().noneMatch(Effects::usesNow)) {
            return node;
        }
        if (node instanceof LogicalFilter filter) {
            return split(filter.getCondition(), before -> Nodes.filter(filter.getInput(), before));
        }
        if (node instanceof JoinNode join && join.kind() == Kind.INNER) {
            return split(
                    join.condition(),
                    before -> new JoinNode(Kind.INNER, join.getLeft(), join.getRight(), Scalars.and(before)));
        }
        return node;
    }

    /** Applies by {@code filter} the conjuncts that no bound may guard, then the bounds, and then the rest. */
    private RelNode split(RexNode condition, Function<List<RexNode>, RelNode> filter) {
        List<RexNode> before = new ArrayList<>();
        List<TimeBounds.Bound> bounds = new ArrayList<>();
        List<RexNode> after = new ArrayList<>();
        for (RexNode conjunct : Scalars.conjuncts(condition)) {
            List<TimeBounds.Bound> found = timeBounds.of(conjunct);
            if (found.isEmpty()) {
                boolean early = bounds.isEmpty() || effects.isSafe(conjunct) || isEquality(conjunct);
                (early ? before : after).add(conjunct);
            }
            bounds.addAll(found);
        }
        RelNode input = filter.apply(before);
        if (bounds.isEmpty()) {
            return input;
        }
        List<RexNode> row = Nodes.columns(input);
        List<TemporalNode.Bound> placed = new ArrayList<>();
        for (TimeBounds.Bound bound : bounds) {
            if (!row.contains(bound.value())) {
                row.add(bound.value());
            }
            placed.add(new TemporalNode.Bound(row.indexOf(bound.value()), bound.comparison(), bound.limit()));
        }
        RelNode current = new TemporalNode(Nodes.project(input, row), placed);
        return Nodes.narrow(Nodes.filter(current, after), Nodes.width(input));
    }

    /** Whether {@code conjunct} could be a key of a join. */
    private static boolean isEquality(RexNode conjunct) {
        return conjunct.isA(SqlKind.EQUALS)
                && Scalars.operands(conjunct).stream().noneMatch(Positions::isRowIndependent);
    }
}
