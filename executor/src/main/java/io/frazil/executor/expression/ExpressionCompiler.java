package io.frazil.executor.expression;

import io.frazil.core.plan.Expression;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Volatility;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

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

    public boolean isVolatile(Expression expression) {
        return !Leaves.isConstant(expression)
                && parts(expression).stream()
                        .anyMatch(part -> part instanceof Expression.Call call
                                && functions.function(call.function()).volatility() == Volatility.VOLATILE);
    }

    /** An expression and all that lie within it. One object is listed once, however many places it is used in. */
    public static List<Expression> parts(Expression expression) {
        List<Expression> parts = new ArrayList<>(List.of(expression));
        Set<Expression> listed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).operands().stream().filter(listed::add).forEach(parts::add);
        }
        return parts;
    }

    private Piece compile(Expression expression) {
        Piece leaf = Leaves.of(expression);
        return leaf != null
                ? leaf
                : new PieceCompiler(functions, classes).piece(ExpressionGraph.of(expression, functions));
    }
}
