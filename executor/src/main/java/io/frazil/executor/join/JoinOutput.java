package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Join;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;

/** Emits a join's rows: pairs, and what a row gives alone, by virtue of how many matches it has. */
final class JoinOutput {
    private final Join.Kind kind;
    private final int leftWidth;
    private final RowBuffer buffer;
    private final Batch batch;
    private final Environment environment;
    private final Batch failing;

    JoinOutput(JoinShape shape, OperatorContext context) {
        kind = shape.kind();
        leftWidth = shape.left().types().size();
        buffer = new RowBuffer(context, shape.types());
        batch = buffer.batch();
        environment = context.environment();
        failing = context.workspace().newBatch(shape.left().types());
    }

    void pair(JoinRow left, JoinRow right, long weight) {
        left.appendTo(batch, 0);
        right.appendTo(batch, leftWidth);
        buffer.endRow(weight);
    }

    /** Emits what a row gives besides its pairs. Its side must be one that counts matches. */
    void alone(int side, JoinRow row, long matches, long weight) {
        if (kind == Join.Kind.MARK) {
            row.appendTo(batch, 0);
            batch.column(leftWidth).appendBoolean(matches != 0);
            buffer.endRow(weight);
        } else if (kind == Join.Kind.SINGLE && matches > 1) {
            tooManyMatches(row, weight);
        } else if ((matches != 0) == (kind == Join.Kind.SEMI || kind == Join.Kind.THRESHOLD)) {
            padded(side, row, weight);
        }
    }

    /** Emits the difference in what a row gives alone when its number of matches changes. */
    void rematched(int side, JoinRow row, long before, long after, long count) {
        if ((before == 0) != (after == 0) || (kind == Join.Kind.SINGLE && (before > 1) != (after > 1))) {
            alone(side, row, before, -count);
            alone(side, row, after, count);
        }
    }

    void flush() {
        buffer.flush();
    }

    private void padded(int side, JoinRow row, long weight) {
        row.appendTo(batch, side == LEFT ? 0 : leftWidth);
        int end = side == LEFT ? batch.width() : leftWidth;
        for (int i = side == LEFT ? leftWidth : 0; i < end; i++) {
            batch.column(i).appendNull();
        }
        buffer.endRow(weight);
    }

    private void tooManyMatches(JoinRow left, long weight) {
        if (environment.stopsAtFailure()) {
            flush();
        }
        failing.clear();
        left.appendTo(failing, 0);
        SqlException error = new SqlException(
                SqlState.CARDINALITY_VIOLATION, "more than one row returned by a subquery used as an expression");
        environment.fail(error, failing, 0, weight);
    }
}
