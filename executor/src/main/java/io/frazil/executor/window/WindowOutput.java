package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Window;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;

/** Emits a row with its stored results or, if one of them is an error, that error. */
final class WindowOutput {
    private final RowBuffer buffer;
    private final Environment environment;
    private final Batch failing;

    WindowOutput(Window node, OperatorContext context) {
        buffer = new RowBuffer(context, node.types());
        environment = context.environment();
        failing = context.workspace().newBatch(node.input().types());
    }

    void emit(RowCursor row, long weight) {
        Batch out = buffer.batch();
        ByteReader values = row.row();
        int column = 0;
        while (column < failing.width()) {
            RowForm.read(values, out.column(column++));
        }
        try {
            for (ByteReader slots = row.entry().value(); column < out.width(); column++) {
                Slot.read(slots, out.column(column));
            }
        } catch (SqlException failure) {
            out.abandonRow();
            if (environment.stopsAtFailure()) {
                flush();
            }
            environment.fail(failure, row.load(failing), 0, weight);
            return;
        }
        buffer.endRow(weight);
    }

    void flush() {
        buffer.flush();
    }
}
