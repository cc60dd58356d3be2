package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Watermark;
import io.frazil.core.value.Cell;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/** Works out the plan's watermarks from those of the scanned relations. */
public final class Watermarks {
    private Watermarks() {}

    /** What gives a watermark's value as it stands. */
    public static LongSupplier open(Watermark watermark, ExpressionCompiler compiler, Environment environment) {
        if (watermark instanceof Watermark.Scanned scanned) {
            return () -> environment.watermark(scanned);
        }
        if (watermark instanceof Watermark.Least least) {
            List<LongSupplier> parts = least.parts().stream()
                    .map(part -> open(part, compiler, environment))
                    .toList();
            return () -> parts.stream().mapToLong(LongSupplier::getAsLong).min().orElseThrow();
        }
        if (watermark instanceof Watermark.Shifted shifted) {
            return then(
                    open(shifted.base(), compiler, environment), value -> Watermark.plus(value, shifted.distance()));
        }
        if (watermark instanceof Watermark.Floored floored) {
            return then(
                    open(floored.base(), compiler, environment),
                    value -> Watermark.floor(value, floored.step(), floored.origin()));
        }
        Watermark.Mapped mapped = (Watermark.Mapped) watermark;
        Scalar function = compiler.scalar(mapped.function()).open(environment);
        Batch argument = environment.workspace().newBatch(List.of(mapped.baseType()));
        return then(open(mapped.base(), compiler, environment), value -> apply(function, argument, value));
    }

    private static LongSupplier then(LongSupplier base, LongUnaryOperator step) {
        return () -> {
            long value = base.getAsLong();
            return value == Watermark.NONE ? value : step.applyAsLong(value);
        };
    }

    private static long apply(Scalar function, Batch argument, long value) {
        argument.clear();
        argument.column(0).appendLong(value);
        try {
            Cell result = function.evaluate(argument, 0);
            return result.isNull() ? Watermark.NONE : result.getLong();
        } catch (SqlException outOfRange) {
            // The rows with such values fail too, and say so. A watermark that does not advance is always safe.
            return Watermark.NONE;
        }
    }
}
