package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.executor.operator.Operator;

/** An ad-hoc query's window. Once it has all its input, it computes and emits one partition after another, in order. */
final class QueryWindow implements Operator {
    private final Partition partition;
    private final RowCursor row;
    private boolean ended;

    QueryWindow(Partition partition) {
        this.partition = partition;
        row = partition.newRowCursor();
    }

    @Override
    public void accept(int input, Batch changes) {
        partition.note(changes);
    }

    @Override
    public void endEpoch() {
        ended = true;
    }

    @Override
    public boolean resume() {
        int emitted = 0;
        for (; ended && emitted < Batch.FULL_ROWS && hasRow(); emitted++) {
            partition.output().emit(row, 1);
            row.next();
        }
        partition.output().flush();
        return emitted > 0;
    }

    private boolean hasRow() {
        if (row.atEnd() && partition.openNextChanged()) {
            partition.recompute();
            row.toFirst();
        }
        return !row.atEnd();
    }
}
