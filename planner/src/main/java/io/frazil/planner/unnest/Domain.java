package io.frazil.planner.unnest;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;

/**
 * The distinct values that the rows of an input give to a subquery.
 *
 * @param input that input, with the part that {@code values} also reads marked as shared
 */
record Domain(RelNode input, RelNode values) {
    /**
     * Reads the values from below the joins of earlier subqueries where it can. Each subquery would otherwise double
     * the plan.
     *
     * @param guard the condition on rows that give values at all
     * @param exact false if further values do no harm
     */
    static Domain of(RelNode input, List<RexNode> values, RexNode guard, boolean exact, Effects effects) {
        List<RexNode> wanted = Nodes.concat(values, List.of(guard));
        if (isAboveJoin(input)) {
            List<RexNode> below = null;
            if (input instanceof LogicalProject project && !effects.anyVolatile(project.getProjects())) {
                below = Positions.inline(wanted, project.getProjects());
            } else if (keepsAllRows(input) || (!exact && effects.areSafe(wanted) && onlyRemovesRows(input))) {
                below = wanted;
            }
            if (below != null && Positions.used(below).length() <= Nodes.width(input.getInput(0))) {
                Domain deeper = of(
                        input.getInput(0), below.subList(0, values.size()), below.get(values.size()), exact, effects);
                List<RelNode> inputs = new ArrayList<>(input.getInputs());
                inputs.set(0, deeper.input());
                return new Domain(Nodes.withInputs(input, inputs), deeper.values());
            }
        }
        RelNode shared = input instanceof SharedNode ? input : new SharedNode(input);
        return new Domain(shared, new SharedNode(Nodes.distinct(Nodes.project(Nodes.filter(shared, guard), values))));
    }

    private static boolean isAboveJoin(RelNode node) {
        if (node instanceof LogicalProject || node instanceof LogicalFilter) {
            return isAboveJoin(node.getInput(0));
        }
        return keepsAllRows(node) || onlyRemovesRows(node);
    }

    private static boolean keepsAllRows(RelNode node) {
        return node instanceof JoinNode join
                && (join.kind() == Kind.LEFT || join.kind() == Kind.SINGLE || join.kind() == Kind.MARK);
    }

    private static boolean onlyRemovesRows(RelNode node) {
        return node instanceof LogicalFilter
                || (node instanceof JoinNode join && (join.kind() == Kind.SEMI || join.kind() == Kind.ANTI));
    }
}
