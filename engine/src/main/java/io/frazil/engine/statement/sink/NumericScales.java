package io.frazil.engine.statement.sink;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Decimal;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the largest scale that the values of an unconstrained numeric column can have, where the plan shows it. */
final class NumericScales {
    private static final int UNKNOWN = Short.MAX_VALUE;
    private static final Set<String> KEEP_SCALE = Set.of(
            "sum",
            "min",
            "max",
            "first_value",
            "last_value",
            "+",
            "-",
            "%",
            "mod",
            "abs",
            "greatest",
            "least",
            "numeric",
            "$relabel");

    private final CatalogState catalog;

    NumericScales(CatalogState catalog) {
        this.catalog = catalog;
    }

    /** The scale of each output column for which it is known. */
    Map<Integer, Integer> of(PlanNode node) {
        Map<Integer, Integer> scales = new HashMap<>();
        List<SqlType> types = node.types();
        for (int column = 0; column < types.size(); column++) {
            int scale = types.get(column).kind() == TypeKind.NUMERIC ? of(node, column) : UNKNOWN;
            if (scale < UNKNOWN) {
                scales.put(column, scale);
            }
        }
        return scales;
    }

    private int of(PlanNode wrapped, int column) {
        PlanNode node = wrapped.unwrapped();
        int declared = of(node.types().get(column));
        if (declared < UNKNOWN) {
            return declared;
        }
        if (node instanceof Scan scan) {
            return catalog.get(scan.relation()).body() instanceof Body.MaterializedView view
                    ? of(view.plan().root(), scan.columns().get(column))
                    : UNKNOWN;
        }
        if (node instanceof Project project) {
            return of(project.expressions().get(column), project.input());
        }
        if (node instanceof Aggregate aggregate) {
            if (column < aggregate.keys().size()) {
                return of(aggregate.input(), aggregate.keys().get(column));
            }
            AggregateCall call = aggregate.calls().get(column - aggregate.keys().size());
            return ofCall(call.function(), call.arguments(), aggregate.input());
        }
        if (node instanceof UnionAll || node instanceof SetOperation) {
            return largest(node.inputs().stream().mapToInt(input -> of(input, column)));
        }
        return node.inputs().isEmpty() ? UNKNOWN : ofWidened(node, column);
    }

    /** A column of a node whose columns begin with those of its first input. */
    private int ofWidened(PlanNode node, int column) {
        PlanNode first = node.inputs().get(0);
        int added = column - first.types().size();
        if (added < 0) {
            return of(first, column);
        }
        if (node instanceof Window window) {
            WindowCall call = window.calls().get(added);
            return ofCall(call.function(), call.arguments(), first);
        }
        return node instanceof Join join ? of(join.right(), added) : UNKNOWN;
    }

    private int ofCall(String function, List<Integer> arguments, PlanNode input) {
        return KEEP_SCALE.contains(nameOf(function))
                ? largest(arguments.stream().mapToInt(argument -> of(input, argument)))
                : UNKNOWN;
    }

    private int of(Expression expression, PlanNode input) {
        int declared = of(expression.type());
        if (declared < UNKNOWN || expression.type().kind() != TypeKind.NUMERIC) {
            return declared;
        }
        if (expression instanceof Expression.Input column) {
            return of(input, column.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.value().isNull()
                    ? 0
                    : new Decimal().read(literal.value().toCell().bytes()).scale();
        }
        IntStream operands = expression.operands().stream()
                .filter(operand -> operand.type().kind() != TypeKind.BOOLEAN)
                .mapToInt(operand -> of(operand, input));
        if (!(expression instanceof Expression.Call call)) {
            return largest(operands);
        }
        String name = nameOf(call.function());
        if (Set.of("round", "trunc", "floor", "ceil", "ceiling").contains(name)) {
            return call.operands().size() == 1 ? 0 : digits(call.operands().get(1));
        }
        return name.equals("*") ? operands.sum() : KEEP_SCALE.contains(name) ? largest(operands) : UNKNOWN;
    }

    private static int of(SqlType type) {
        if (type.kind() == TypeKind.NUMERIC && type.hasPrecision()) {
            return Math.max(0, type.scale());
        }
        return type.kind().isInteger() ? 0 : UNKNOWN;
    }

    private static int digits(Expression count) {
        return count instanceof Expression.Literal literal
                ? (int) Math.max(0, Math.min(UNKNOWN, literal.value().toCell().getLong()))
                : UNKNOWN;
    }

    private static int largest(IntStream scales) {
        return scales.max().orElse(UNKNOWN);
    }

    private static String nameOf(String functionId) {
        return functionId.replaceFirst("\\(.*", "");
    }
}
