package io.frazil.planner.rewrite;

import io.frazil.core.plan.Expression;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.ScanNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Takes the fields that filters and projections use out of their structs right after the scan of a stream. That cannot
 * fail, and a source can then decode just those fields.
 */
public final class FieldPicking {
    /** An operator, and what each of its columns is in terms of the columns that it had before. */
    private record Picked(RelNode node, List<RexNode> picks) {
        RexNode rewrite(RexNode expression) {
            return Scalars.rewrite(
                    expression, part -> picks.contains(part) ? Nodes.column(node, picks.indexOf(part)) : null);
        }
    }

    private FieldPicking() {}

    public static RelNode apply(RelNode root) {
        return Trees.bottomUp(
                root,
                node -> node instanceof LogicalProject project && usesScannedField(project)
                        ? project(project.getInput(), project.getProjects())
                        : node);
    }

    private static boolean usesScannedField(RelNode node) {
        return (node instanceof LogicalProject || node instanceof LogicalFilter)
                && (usesScannedField(node.getInput(0))
                        || Trees.expressions(node).stream()
                                .anyMatch(each ->
                                        Scalars.contains(each, part -> isScannedField(node.getInput(0), part))));
    }

    private static RelNode project(RelNode input, List<RexNode> expressions) {
        Picked picked = pick(input, picksIn(input, expressions));
        return Nodes.project(
                picked.node, expressions.stream().map(picked::rewrite).toList());
    }

    /** An operator with the same rows as {@code node}, that has at least these of its columns and their fields. */
    private static Picked pick(RelNode node, List<RexNode> picks) {
        if (node instanceof LogicalFilter filter) {
            Picked input = pick(filter.getInput(), picksIn(node, Nodes.concat(List.of(filter.getCondition()), picks)));
            return new Picked(Nodes.filter(input.node, input.rewrite(filter.getCondition())), input.picks);
        }
        if (node instanceof LogicalProject project) {
            List<RexNode> inlined = picks.stream()
                    .map(each -> Scalars.rewrite(
                            each,
                            part -> part instanceof RexInputRef column
                                    ? project.getProjects().get(column.getIndex())
                                    : null))
                    .toList();
            return new Picked(project(project.getInput(), inlined), picks);
        }
        return new Picked(Nodes.project(node, picks), picks);
    }

    /** The columns of {@code input}, and the fields of scanned ones, that some expressions use. */
    private static List<RexNode> picksIn(RelNode input, List<RexNode> expressions) {
        Set<RexNode> picks = new LinkedHashSet<>();
        expressions.forEach(expression -> addPicks(input, expression, picks));
        return new ArrayList<>(picks);
    }

    private static void addPicks(RelNode input, RexNode expression, Set<RexNode> picks) {
        if (expression instanceof RexInputRef || isScannedField(input, expression)) {
            picks.add(expression);
        } else {
            Scalars.operands(expression).forEach(operand -> addPicks(input, operand, picks));
        }
    }

    private static boolean isScannedField(RelNode input, RexNode expression) {
        return Expression.Call.FIELD.equals(Scalars.functionOf(expression))
                && isScanned(input, Scalars.operands(expression).get(0));
    }

    private static boolean isScanned(RelNode node, RexNode expression) {
        if (!(expression instanceof RexInputRef column)) {
            return false;
        }
        if (node instanceof LogicalProject project) {
            return isScanned(project.getInput(), project.getProjects().get(column.getIndex()));
        }
        return node instanceof LogicalFilter filter
                ? isScanned(filter.getInput(), column)
                : node instanceof ScanNode scan && scan.relation().appendOnly();
    }
}
