package io.frazil.executor.join;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a join's condition that is tested on each pair of candidates. */
@FunctionalInterface
interface Residual {
    /**
     * Whether the condition is true. A pair on which it fails is no match.
     *
     * @param weight the weight of the error if it fails, or 0 to report none
     */
    boolean holds(JoinRow left, JoinRow right, long weight);

    static Compiled<Residual> compile(JoinShape shape, @Nullable Expression condition, ExpressionCompiler compiler) {
        if (condition == null) {
            return environment -> (left, right, weight) -> true;
        }
        List<SqlType> types = new ArrayList<>(shape.left().types());
        types.addAll(shape.right().types());
        boolean[] used = new boolean[types.size()];
        condition.parts().forEach(part -> {
            if (part instanceof Expression.Input column) {
                used[column.index()] = true;
            }
        });
        Compiled<Scalar> compiled = compiler.scalar(condition);
        int leftWidth = shape.left().types().size();
        return environment -> new Evaluated(compiled.open(environment), types, used, leftWidth, environment);
    }

    /** Reads only the columns that the condition uses, unless it must name the pair in an error. */
    final class Evaluated implements Residual {
        private final Scalar condition;
        private final boolean[] used;
        private final int leftWidth;
        private final Environment environment;
        private final Batch pair;

        private Evaluated(
                Scalar condition, List<SqlType> types, boolean[] used, int leftWidth, Environment environment) {
            this.condition = condition;
            this.used = used;
            this.leftWidth = leftWidth;
            this.environment = environment;
            pair = environment.workspace().newBatch(types);
        }

        @Override
        public boolean holds(JoinRow left, JoinRow right, long weight) {
            pair.clear();
            left.appendSomeTo(pair, 0, used);
            right.appendSomeTo(pair, leftWidth, used);
            try {
                return condition.isTrue(pair, 0);
            } catch (SqlException failure) {
                if (weight != 0) {
                    pair.clear();
                    left.appendTo(pair, 0);
                    right.appendTo(pair, leftWidth);
                    environment.fail(failure, pair, 0, weight);
                }
                return false;
            }
        }
    }
}
