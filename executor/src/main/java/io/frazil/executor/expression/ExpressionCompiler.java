package io.frazil.executor.expression;

import io.frazil.core.plan.Expression;
import java.util.List;

/** Compiles expressions, and keeps the classes of the shapes that it has seen lately. Thread-safe: share one. */
public final class ExpressionCompiler {
    public Compiled<Projector> projection(List<Expression> expressions) {
        throw new UnsupportedOperationException();
    }

    public Compiled<Selector> condition(Expression condition) {
        throw new UnsupportedOperationException();
    }

    /** For an expression without input columns. A bare literal or parameter costs next to nothing. */
    public Compiled<Scalar> scalar(Expression expression) {
        throw new UnsupportedOperationException();
    }
}
