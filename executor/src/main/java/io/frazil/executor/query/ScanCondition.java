package io.frazil.executor.query;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import io.frazil.functions.FunctionIds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A filter's condition as a scan can use it in one run: with literals for parameters and all else that is constant. */
@FunctionalInterface
interface ScanCondition {
    Expression resolve(Environment environment);

    static ScanCondition of(Expression expression, ExpressionCompiler compiler) {
        if (expression instanceof Expression.Literal || expression instanceof Expression.Input) {
            return environment -> expression;
        }
        if (!expression.usesRow()) {
            return compiler.functions().isVolatile(expression)
                    ? environment -> expression
                    : constant(expression, compiler.scalar(expression));
        }
        if (expression instanceof Expression.Call call) {
            return switch (call.function()) {
                case FunctionIds.RELABEL -> of(call.operands().get(0), compiler);
                case FunctionIds.EQUALS_ANY -> rebuilt(call, compiler, operands -> alternatives(call, operands));
                default -> environment -> call;
            };
        }
        if (expression instanceof Expression.Compare compare) {
            return rebuilt(
                    compare,
                    compiler,
                    operands -> new Expression.Compare(compare.comparison(), operands.get(0), operands.get(1)));
        }
        if (expression instanceof Expression.Not) {
            return rebuilt(expression, compiler, operands -> new Expression.Not(operands.get(0)));
        }
        if (expression instanceof Expression.And) {
            return rebuilt(expression, compiler, Expression.And::new);
        }
        return expression instanceof Expression.Or
                ? rebuilt(expression, compiler, Expression.Or::new)
                : environment -> expression;
    }

    private static ScanCondition constant(Expression expression, Compiled<Scalar> value) {
        return environment -> {
            try {
                return new Expression.Literal(
                        Datum.of(expression.type(), value.open(environment).evaluate()));
            } catch (SqlException failedValue) {
                // The filter has the same expression, and raises the error if a row ever reaches it.
                return expression;
            }
        };
    }

    private static ScanCondition rebuilt(
            Expression expression, ExpressionCompiler compiler, Function<List<Expression>, Expression> over) {
        List<ScanCondition> operands = expression.operands().stream()
                .map(operand -> of(operand, compiler))
                .toList();
        return environment -> over.apply(
                operands.stream().map(operand -> operand.resolve(environment)).toList());
    }

    /** {@code x = ANY (array)} as an equality for each element. */
    private static Expression alternatives(Expression.Call call, List<Expression> operands) {
        if (!(operands.get(1) instanceof Expression.Literal array)
                || array.value().isNull()) {
            return call;
        }
        SqlType type = array.type().element();
        ArrayReader elements =
                new ArrayReader(type).reset(array.value().toCell().bytes());
        List<Expression> equalities = new ArrayList<>();
        for (Cell element = new Cell(); elements.hasNext(); ) {
            equalities.add(new Expression.Compare(
                    Comparison.EQUAL, operands.get(0), new Expression.Literal(Datum.of(type, elements.next(element)))));
        }
        return new Expression.Or(equalities);
    }
}
