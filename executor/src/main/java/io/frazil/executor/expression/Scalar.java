package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.value.Cell;

/**
 * Computes an expression for one row at a time. A value is valid until the next call, and must not be changed. A failure
 * is thrown, in any environment.
 */
public final class Scalar {
    private final Scope scope;
    private final Evaluator evaluator;

    Scalar(Piece piece, Environment environment) {
        scope = new Scope(environment);
        evaluator = piece.open(scope);
    }

    /** The value, at the environment's time, of an expression that has no input columns. */
    public Cell evaluate() {
        return evaluate(scope.environment().noColumns(), 0);
    }

    /** The value for a row, which need not have been ended yet. */
    public Cell evaluate(Batch input, int row) {
        scope.beginPass();
        return evaluator.evaluate(input, row);
    }

    /** Whether a condition is true for a row. */
    public boolean isTrue(Batch input, int row) {
        return Evaluator.isTrue(evaluate(input, row));
    }
}
