package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.SharedNumber;
import java.util.function.LongSupplier;

/** The watermark that an operator has acted on. It is part of that operator's state, and never goes back. */
final class Frontier {

    private final LongSupplier current;
    private final Environment environment;
    private final SharedNumber stored;

    Frontier(Watermark watermark, ExpressionCompiler compiler, OperatorContext context) {
        environment = context.environment();
        current = Watermarks.open(watermark, compiler, environment);
        stored = context.states().newOrdered().asNumber(Watermark.NONE);
    }

    long value() {
        return stored.get();
    }

    /** What {@link #advance} would return. */
    long next() {
        return Math.max(value(), current.getAsLong());
    }

    /** Takes in the epoch that is ending, and returns the new value. */
    long advance() {
        long next = next();
        if (next > value()) {
            stored.set(next);
        }
        return next;
    }

    boolean isLate(Column times, int row) {
        return times.getLong(row) < value() && !times.isNull(row);
    }

    /** Reports a change whose time can never be below a watermark, and returns whether it is one. */
    boolean setAsideIfTimeless(Batch changes, int column, int row) {
        boolean timeless =
                changes.column(column).isNull(row) || changes.column(column).getLong(row) == Long.MAX_VALUE;
        if (timeless) {
            environment.setAside("has no time that a watermark can pass", changes, row);
        }
        return timeless;
    }

    /** Reports a change that the operator cannot take any more. */
    void setAside(Batch changes, int row) {
        environment.setAside("is late: the watermark has closed its window", changes, row);
    }
}
