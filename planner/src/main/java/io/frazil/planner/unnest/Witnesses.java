package io.frazil.planner.unnest;

import io.frazil.core.plan.Comparison;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The rows that decide an EXISTS or an ANY. It is true if {@code ofTrue} has a row, and else null if one of {@code
 * ofNull} has.
 */
record Witnesses(RelNode ofTrue, List<RelNode> ofNull) {
    static Witnesses of(Meaning.Use use, RelNode body, boolean nullMatters) {
        if (use == Meaning.Use.EXISTS) {
            return new Witnesses(body, List.of());
        }
        RelNode rows = body instanceof LogicalProject project ? project.getInput() : body;
        RexNode test =
                body instanceof LogicalProject project ? project.getProjects().get(0) : Nodes.column(body, 0);
        if (!nullMatters) {
            return new Witnesses(where(rows, test), List.of());
        }
        RelNode shared = new SharedNode(rows);
        return new Witnesses(
                where(shared, test),
                waysToBeNull(test).stream().map(way -> where(shared, way)).toList());
    }

    private static RelNode where(RelNode rows, RexNode condition) {
        return Nodes.narrow(Nodes.filter(rows, condition), 0);
    }

    /**
     * Conditions of which one holds whenever the test is null. Comparisons are null only for null operands, so this asks
     * apart for a null in the subquery's row and for one in the outer row. Neither pairs all rows with all rows.
     */
    private static List<RexNode> waysToBeNull(RexNode test) {
        List<RexNode> compared = new ArrayList<>();
        if (!collectCompared(test, compared)) {
            return List.of(Scalars.isNull(test));
        }
        RexNode confirmation = compared.size() == 2 ? Scalars.TRUE : Scalars.isNull(test);
        return compared.stream()
                .collect(Collectors.partitioningBy(
                        value -> Positions.used(value).isEmpty(),
                        Collectors.mapping(Scalars::isNull, Collectors.toList())))
                .values()
                .stream()
                .map(nullTests -> Scalars.and(List.of(Scalars.or(nullTests), confirmation)))
                .toList();
    }

    private static boolean collectCompared(RexNode test, List<RexNode> compared) {
        if (test.isA(SqlKind.AND) || test.isA(SqlKind.OR) || test.isA(SqlKind.NOT)) {
            return Scalars.operands(test).stream().allMatch(operand -> collectCompared(operand, compared));
        }
        Comparison comparison = Scalars.comparisonOf(test);
        compared.addAll(Scalars.operands(test));
        return comparison != null && comparison != Comparison.NOT_DISTINCT;
    }
}
