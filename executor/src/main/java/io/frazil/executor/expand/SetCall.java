package io.frazil.executor.expand;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import io.frazil.functions.SetIterator;
import java.util.List;

/** One set-returning call: the code of its arguments, and its place among its rows. */
final class SetCall {
    private final Scalar[] operands;
    private final SetIterator rows;
    private final Cell[] arguments;
    private final Cell value = new Cell();

    private SetCall(Scalar[] operands, SetIterator rows) {
        this.operands = operands;
        this.rows = rows;
        arguments = new Cell[operands.length];
    }

    static Compiled<SetCall> compile(Expression.Call call, ExpressionCompiler compiler) {
        List<Compiled<Scalar>> operands =
                call.operands().stream().map(compiler::scalar).toList();
        List<SqlType> types = call.operands().stream().map(Expression::type).toList();
        return environment -> new SetCall(
                operands.stream().map(operand -> operand.open(environment)).toArray(Scalar[]::new),
                compiler.functions()
                        .newSetIterator(call.function(), types, call.type(), environment.zone(), environment.facts()));
    }

    void start(Batch input, int row) {
        for (int i = 0; i < operands.length; i++) {
            arguments[i] = operands[i].evaluate(input, row);
        }
        rows.start(arguments);
    }

    /** Moves to the next row, or returns false and has a null value. */
    boolean next() {
        boolean found = rows.next(value);
        if (!found) {
            value.setNull();
        }
        return found;
    }

    Cell value() {
        return value;
    }
}
