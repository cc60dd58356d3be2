package io.frazil.executor.expression;

import io.frazil.core.plan.Expression;
import io.frazil.functions.FunctionRegistry;
import java.util.List;

/** Compiles expressions, and keeps the classes of the shapes that it has seen lately. Thread-safe: share one. */
public final class ExpressionCompiler {
    private static final int CACHED_CLASSES = 2048;

    private final FunctionRegistry functions;
    private final ClassCache classes;

    public ExpressionCompiler(FunctionRegistry functions) {
        this(functions, new ClassCache(CACHED_CLASSES));
    }

    ExpressionCompiler(FunctionRegistry functions, ClassCache classes) {
        this.functions = functions;
        this.classes = classes;
    }

    public FunctionRegistry functions() {
        return functions;
    }

    public Compiled<Projector> projection(List<Expression> expressions) {
        List<Piece> pieces = expressions.stream().map(this::compile).toList();
        return environment -> new Projector(expressions, pieces, environment);
    }

    public Compiled<Selector> condition(Expression condition) {
        Piece piece = compile(condition);
        return environment -> new Selector(piece, environment);
    }

    /** A bare column, literal or parameter costs next to nothing. */
    public Compiled<Scalar> scalar(Expression expression) {
        Piece piece = compile(expression);
        return environment -> new Scalar(piece, environment);
    }

    private Piece compile(Expression expression) {
        Piece leaf = Leaves.of(expression);
        return leaf != null
                ? leaf
                : new PieceCompiler(functions, classes).piece(ExpressionGraph.of(expression, functions));
    }
}
