package io.frazil.executor.expression;

import io.frazil.core.value.Cell;

/** Computes an expression that has no input columns. */
public final class Scalar {
    Scalar() {}

    /**
     * The value at the environment's time, valid until the next call.
     *
     * @throws io.frazil.core.error.SqlException if the expression fails, in any environment
     */
    public Cell evaluate() {
        throw new UnsupportedOperationException();
    }
}
