package io.frazil.executor.join;

import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.OperatorFactory;

/** Chooses the operator for a join. */
public final class Joins {
    private Joins() {}

    public static OperatorFactory compile(Join join, ExpressionCompiler compiler) {
        JoinShape shape = JoinShape.of(join);
        if (!shape.givesPairs() && join.residual() == null) {
            return context -> new ExistenceJoin(shape, context);
        }
        Compiled<Residual> residual = Residual.compile(shape, join.residual(), compiler);
        if (join.kind().isAsOf()) {
            return context -> new AsOfJoin(shape, residual.open(context.environment()), context);
        }
        return context -> context.isAdHoc()
                ? new QueryJoin(shape, residual.open(context.environment()), context)
                : new PairJoin(shape, residual.open(context.environment()), context);
    }

    public static OperatorFactory compile(Lookup lookup, ExpressionCompiler compiler) {
        JoinShape shape = JoinShape.of(lookup.join());
        Compiled<Residual> residual = Residual.compile(shape, lookup.join().residual(), compiler);
        return context -> new LookupJoin(lookup, shape, residual.open(context.environment()), context);
    }
}
