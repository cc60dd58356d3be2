package io.frazil.planner.analysis;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.SqlFunction;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Works out what is, or cannot be, null. */
public final class Nulls {
    private final Effects effects;
    private final IdentityHashMap<RelNode, ImmutableBitSet> known = new IdentityHashMap<>();

    public Nulls(Effects effects) {
        this.effects = effects;
    }

    /** Whether {@code condition} cannot be true when all of {@code columns} are null. */
    public boolean rejects(RexNode condition, ImmutableBitSet columns) {
        List<RexNode> operands = Scalars.operands(condition);
        return switch (condition.getKind()) {
            case AND -> operands.stream().anyMatch(operand -> rejects(operand, columns));
            case OR -> operands.stream().allMatch(operand -> rejects(operand, columns));
            case NOT ->
                operands.get(0).isA(SqlKind.IS_NULL)
                        ? propagates(Scalars.operands(operands.get(0)).get(0), columns)
                        : propagates(condition, columns);
            default -> propagates(condition, columns);
        };
    }

    /** Whether {@code expression} is null when all of {@code columns} are. */
    public boolean propagates(RexNode expression, ImmutableBitSet columns) {
        if (expression instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        List<RexNode> operands = Scalars.operands(expression);
        if (expression.isA(SqlKind.CASE)) {
            for (int i = 0; i + 1 < operands.size(); i += 2) {
                if (!rejects(operands.get(i), columns) && !propagates(operands.get(i + 1), columns)) {
                    return false;
                }
            }
            return propagates(operands.get(operands.size() - 1), columns);
        }
        if (isStrict(expression)) {
            return operands.stream().anyMatch(operand -> propagates(operand, columns));
        }
        return isNullConstant(expression);
    }

    /** Whether any null operand makes the call null. */
    public boolean isStrict(RexNode call) {
        SqlFunction function = effects.functionOf(call);
        if (function != null) {
            return function.isStrict() || function.id().equals(FunctionIds.RELABEL);
        }
        Comparison comparison = Scalars.comparisonOf(call);
        return call.isA(SqlKind.NOT) || (comparison != null && comparison != Comparison.NOT_DISTINCT);
    }

    public static boolean isNullConstant(RexNode expression) {
        Datum value = Scalars.valueOf(expression);
        return value != null && value.isNull();
    }

    /** Whether {@code expression} is not null when none of the columns {@code notNull} is. */
    public static boolean isNeverNull(RexNode expression, ImmutableBitSet notNull) {
        int column = Positions.columnOf(expression);
        Datum value = Scalars.valueOf(expression);
        return (column >= 0 && notNull.get(column)) || (value != null && !value.isNull());
    }

    /** The columns of {@code node} that are known never to be null. */
    public ImmutableBitSet notNull(RelNode node) {
        ImmutableBitSet columns = known.get(node);
        if (columns == null) {
            columns = derive(node);
            known.put(node, columns);
        }
        return columns;
    }

    private ImmutableBitSet derive(RelNode node) {
        if (node instanceof ScanNode scan) {
            return where(
                    node, i -> scan.relation().notNull().contains(scan.columns().get(i)));
        }
        if (node instanceof LogicalProject project) {
            ImmutableBitSet below = notNull(project.getInput());
            return where(node, i -> isNeverNull(project.getProjects().get(i), below));
        }
        if (node instanceof LogicalFilter filter) {
            return notNull(filter.getInput())
                    .union(Positions.used(filter.getCondition()).toList().stream()
                            .filter(i -> rejects(filter.getCondition(), ImmutableBitSet.of(i)))
                            .collect(ImmutableBitSet.toImmutableBitSet()));
        }
        if (node instanceof AggregateNode aggregate) {
            List<Integer> keys = aggregate.keys();
            return where(
                    node, i -> i < keys.size() && notNull(aggregate.getInput()).get(keys.get(i)));
        }
        if (node instanceof JoinNode join && join.kind() != Kind.FULL) {
            ImmutableBitSet left = notNull(join.getLeft());
            return join.kind() == Kind.INNER
                    ? left.union(notNull(join.getRight()).shift(Nodes.width(join.getLeft())))
                    : left;
        }
        return node instanceof PassingNode || node instanceof SharedNode
                ? notNull(node.getInput(0))
                : ImmutableBitSet.of();
    }

    private static ImmutableBitSet where(RelNode node, IntPredicate test) {
        return ImmutableBitSet.of(
                IntStream.range(0, Nodes.width(node)).filter(test).toArray());
    }
}
