package io.frazil.planner.lowering;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Translates expressions. */
final class Expressions {
    private final Map<RexNode, SqlException> failures;
    // The executor evaluates a volatile call once for each object, so one node must stay one object.
    private final IdentityHashMap<RexNode, Expression> done = new IdentityHashMap<>();

    /** Meeting one of {@code failures}, calls of constants, fails the statement at once, as in PostgreSQL. */
    Expressions(Map<RexNode, SqlException> failures) {
        this.failures = failures;
    }

    List<Expression> lower(List<RexNode> nodes) {
        List<Expression> lowered = new ArrayList<>(nodes.size());
        for (RexNode node : nodes) {
            lowered.add(lower(node));
        }
        return List.copyOf(lowered);
    }

    Expression lower(RexNode node) {
        if (node instanceof RexInputRef column) {
            return new Expression.Input(column.getIndex(), Scalars.typeOf(node));
        }
        if (node instanceof RexDynamicParam parameter) {
            return new Expression.Parameter(parameter.getIndex(), Scalars.typeOf(node));
        }
        Expression lowered = done.get(node);
        if (lowered == null) {
            lowered = call(node, lower(Scalars.operands(node)), Scalars.typeOf(node));
            done.put(node, lowered);
        }
        return lowered;
    }

    private Expression call(RexNode node, List<Expression> operands, SqlType type) {
        Meaning meaning = Meaning.of(node);
        if (meaning instanceof Meaning.Constant constant) {
            return new Expression.Literal(constant.value());
        }
        if (meaning instanceof Meaning.Now) {
            return new Expression.Now();
        }
        if (meaning instanceof Meaning.Function function) {
            SqlException failure = failures.isEmpty() ? null : failures.get(node);
            if (failure != null) {
                throw failure;
            }
            return new Expression.Call(function.id(), operands, type);
        }
        Comparison comparison = Scalars.comparisonOf(node);
        if (comparison != null) {
            return new Expression.Compare(comparison, operands.get(0), operands.get(1));
        }
        return switch (node.getKind()) {
            case AND -> new Expression.And(operands);
            case OR -> new Expression.Or(operands);
            case NOT -> new Expression.Not(operands.get(0));
            case IS_NULL -> new Expression.IsNull(operands.get(0));
            case COALESCE -> new Expression.Coalesce(operands, type);
            case CASE -> new Expression.Case(branches(operands), operands.get(operands.size() - 1), type);
            default -> throw new IllegalStateException(node + " should have been removed");
        };
    }

    private static List<Expression.When> branches(List<Expression> operands) {
        return IntStream.range(0, operands.size() / 2)
                .mapToObj(i -> new Expression.When(operands.get(2 * i), operands.get(2 * i + 1)))
                .toList();
    }
}
