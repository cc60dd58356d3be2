package io.frazil.planner.rewrite;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Nulls;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.ValuesNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Evaluates calls of constants, by the registry's own code, and simplifies logic without reordering it. A call that
 * fails is left as it is, because its column or branch may yet turn out to be unused.
 */
public final class ConstantFolding {
    private final FunctionRegistry functions;
    private final ZoneId zone;
    private final Effects effects;
    private final Nulls nulls;
    private final Map<RexNode, SqlException> failures = new HashMap<>();

    public ConstantFolding(FunctionRegistry functions, ZoneId zone, Effects effects) {
        this.functions = functions;
        this.zone = zone;
        this.effects = effects;
        this.nulls = new Nulls(effects);
    }

    public RelNode apply(RelNode root) {
        return Trees.bottomUp(root, node -> EmptyInputs.prune(fold(node)));
    }

    /** The calls that have failed so far, with their errors. */
    public Map<RexNode, SqlException> failures() {
        return Map.copyOf(failures);
    }

    private RelNode fold(RelNode node) {
        if (node instanceof LogicalProject project) {
            return Nodes.project(project.getInput(), fold(project.getProjects(), nulls.notNull(project.getInput())));
        }
        if (node instanceof LogicalFilter filter) {
            return Nodes.filter(filter.getInput(), condition(filter.getCondition(), nulls.notNull(filter.getInput())));
        }
        if (node instanceof JoinNode join) {
            ImmutableBitSet notNull = nulls.notNull(join.getLeft())
                    .union(nulls.notNull(join.getRight()).shift(Nodes.width(join.getLeft())));
            return new JoinNode(join.kind(), join.getLeft(), join.getRight(), condition(join.condition(), notNull));
        }
        if (node instanceof ValuesNode values) {
            List<List<RexNode>> rows = values.rows().stream()
                    .map(row -> fold(row, ImmutableBitSet.of()))
                    .toList();
            return new ValuesNode(node.getCluster(), rows, Nodes.types(node));
        }
        if (node instanceof SortNode sort) {
            return new SortNode(
                    sort.getInput(), sort.order(), fold(sort.offset()), fold(sort.limit()), sort.withTies());
        }
        return node;
    }

    /** Folds an expression of which it only matters whether it is true. */
    private RexNode condition(RexNode expression, ImmutableBitSet notNull) {
        return Logic.asCondition(fold(expression, notNull));
    }

    public RexNode fold(RexNode expression) {
        return fold(expression, ImmutableBitSet.of());
    }

    private List<RexNode> fold(List<RexNode> expressions, ImmutableBitSet notNull) {
        List<RexNode> folded = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            folded.add(fold(expression, notNull));
        }
        return folded;
    }

    private RexNode fold(RexNode expression, ImmutableBitSet notNull) {
        if (Scalars.operands(expression).isEmpty() && Scalars.functionOf(expression) == null) {
            return expression;
        }
        List<RexNode> operands = fold(Scalars.operands(expression), notNull);
        SqlType type = Scalars.typeOf(expression);
        if (operands.stream().anyMatch(Nulls::isNullConstant) && nulls.isStrict(expression)) {
            return Scalars.nullOf(type);
        }
        Comparison comparison = Scalars.comparisonOf(expression);
        if (comparison != null) {
            return Logic.compare(comparison, operands.get(0), operands.get(1));
        }
        return switch (expression.getKind()) {
            case AND -> Logic.and(operands);
            case OR -> Logic.or(operands);
            case NOT -> Logic.not(operands.get(0));
            case IS_NULL -> Logic.isNull(operands.get(0), notNull);
            case CASE -> Logic.choose(operands, type);
            case COALESCE -> Logic.coalesce(operands, type, notNull);
            default -> call(operands.isEmpty() ? expression : Scalars.withOperands(expression, operands));
        };
    }

    private RexNode call(RexNode call) {
        SqlFunction function = effects.functionOf(call);
        if (function == null || !function.volatility().isRepeatable()) {
            return call;
        }
        List<Datum> arguments = new ArrayList<>();
        for (RexNode operand : Scalars.operands(call)) {
            Datum value = Scalars.valueOf(operand);
            if (value == null) {
                return call;
            }
            arguments.add(value);
        }
        try {
            return Scalars.constant(functions.call(function.id(), arguments, Scalars.typeOf(call), zone));
        } catch (SqlException failure) {
            failures.put(call, failure);
            return call;
        }
    }
}
