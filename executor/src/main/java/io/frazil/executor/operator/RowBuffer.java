package io.frazil.executor.operator;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.type.SqlType;
import java.util.List;

/** Gathers the rows that an operator makes one at a time, and hands them on in batches of bounded size. */
public final class RowBuffer {
    private final Batch batch;
    private final BatchConsumer output;

    public RowBuffer(OperatorContext context, List<SqlType> types) {
        batch = context.workspace().newBatch(types);
        output = context.output();
    }

    /** Where the values of the next row are appended. */
    public Batch batch() {
        return batch;
    }

    public void endRow(long weight) {
        batch.endRow(weight);
        if (batch.isFull()) {
            flush();
        }
    }

    /** Adds a row of a batch that has the same layout. */
    public void appendRow(Batch source, int row, long weight) {
        for (int i = 0; i < batch.width(); i++) {
            batch.column(i).appendFrom(source.column(i), row);
        }
        endRow(weight);
    }

    public void flush() {
        batch.drainTo(output);
    }
}
