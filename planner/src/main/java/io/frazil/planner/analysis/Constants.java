package io.frazil.planner.analysis;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.value.Datum;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Finds the columns that an equality has fixed to one value for the whole statement. */
public final class Constants {
    private Constants() {}

    /** The value that each such column of {@code node} equals. */
    public static Map<Integer, RexNode> of(RelNode node) {
        Map<Integer, RexNode> fixed = new HashMap<>();
        if (node instanceof LogicalFilter filter) {
            fixed.putAll(of(filter.getInput()));
            fixed.putAll(in(filter.getCondition()));
        } else if (node instanceof LogicalProject project) {
            Map<Integer, RexNode> below = of(project.getInput());
            for (int i = 0; i < Nodes.width(node); i++) {
                RexNode value =
                        below.get(Positions.columnOf(project.getProjects().get(i)));
                if (value != null) {
                    fixed.put(i, value);
                }
            }
        } else if (node instanceof JoinNode join && join.kind() != Kind.FULL) {
            fixed.putAll(of(join.getLeft()));
            if (join.kind() == Kind.INNER) {
                of(join.getRight()).forEach((column, value) -> fixed.put(column + Nodes.width(join.getLeft()), value));
            }
        }
        return fixed;
    }

    /** The columns that {@code condition} equates with a constant or a parameter. */
    public static Map<Integer, RexNode> in(RexNode condition) {
        Map<Integer, RexNode> fixed = new HashMap<>();
        for (RexNode conjunct : Scalars.conjuncts(condition)) {
            if (conjunct.isA(SqlKind.EQUALS)) {
                List<RexNode> sides = Scalars.operands(conjunct);
                add(sides.get(0), sides.get(1), fixed);
                add(sides.get(1), sides.get(0), fixed);
            }
        }
        return fixed;
    }

    /** Compares two values that have the same key form. */
    public static int compare(Datum one, Datum other) {
        return Arrays.compareUnsigned(key(one), key(other));
    }

    private static byte[] key(Datum value) {
        Bytes key = new Bytes();
        KeyForm.ascending(value.type()).write(value.toCell(), key);
        return key.toArray();
    }

    private static void add(RexNode subject, RexNode value, Map<Integer, RexNode> fixed) {
        int column = Positions.columnOf(subject);
        if (column >= 0 && isFixed(value)) {
            fixed.putIfAbsent(column, value);
        }
    }

    private static boolean isFixed(RexNode value) {
        if (Scalars.valueOf(value) != null || value instanceof RexDynamicParam) {
            return true;
        }
        // A call without operands could be the clock or a random number.
        List<RexNode> operands = Scalars.operands(value);
        return !operands.isEmpty() && operands.stream().allMatch(Constants::isFixed);
    }
}
