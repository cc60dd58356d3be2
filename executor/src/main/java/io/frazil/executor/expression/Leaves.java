package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import org.jspecify.annotations.Nullable;

/** The pieces for columns and their fields, constants and the time, which need no generated code. */
final class Leaves {
    private Leaves() {}

    /** The piece for an expression, or null if it is not a leaf. */
    static @Nullable Piece of(Expression expression) {
        if (expression instanceof Expression.Input column) {
            return scope -> new ColumnValue(column.index());
        }
        if (expression instanceof Expression.Now) {
            return scope -> new Time(scope.environment());
        }
        return isConstant(expression) ? scope -> new Constant(constant(expression, scope)) : MemberValue.of(expression);
    }

    static boolean isConstant(Expression expression) {
        return expression instanceof Expression.Literal || expression instanceof Expression.Parameter;
    }

    /** The value of a literal or parameter. */
    static Cell constant(Expression expression, Scope scope) {
        Datum value = expression instanceof Expression.Parameter parameter
                ? scope.environment().parameter(parameter.index())
                : ((Expression.Literal) expression).value();
        return value.toCell();
    }

    private static final class ColumnValue extends Evaluator {
        private final int column;
        private final Cell value = new Cell();

        ColumnValue(int column) {
            this.column = column;
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            return input.column(column).get(row, value);
        }
    }

    private static final class Constant extends Evaluator {
        private final Cell value;

        Constant(Cell value) {
            this.value = value;
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            return value;
        }
    }

    private static final class Time extends Evaluator {
        private final Environment environment;
        private final Cell value = new Cell();

        Time(Environment environment) {
            this.environment = environment;
        }

        @Override
        public Cell evaluate(Batch input, int row) {
            return value.setLong(environment.now());
        }
    }
}
