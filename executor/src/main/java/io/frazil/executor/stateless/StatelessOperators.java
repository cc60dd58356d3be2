package io.frazil.executor.stateless;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Project;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Projector;
import io.frazil.executor.expression.Selector;
import io.frazil.executor.operator.OperatorFactory;

/** The operators whose output for a batch depends on that batch alone. */
public final class StatelessOperators {
    private StatelessOperators() {}

    public static OperatorFactory project(Project node, ExpressionCompiler compiler) {
        if (node.expressions().stream().allMatch(Expression.Input.class::isInstance)) {
            int[] picked = node.expressions().stream()
                    .mapToInt(expression -> ((Expression.Input) expression).index())
                    .toArray();
            return context -> (input, changes) -> context.output().accept(changes.select(picked));
        }
        Compiled<Projector> compiled = compiler.projection(node.expressions());
        return context -> {
            Projector projector = compiled.open(context.environment());
            return (input, changes) -> projector.project(changes, context.output());
        };
    }

    public static OperatorFactory filter(Filter node, ExpressionCompiler compiler) {
        Compiled<Selector> compiled = compiler.condition(node.condition());
        return context -> {
            Selector selector = compiled.open(context.environment());
            return (input, changes) -> selector.filter(changes, context.output());
        };
    }

    public static OperatorFactory unionAll() {
        return context -> (input, changes) -> context.output().accept(changes);
    }
}
