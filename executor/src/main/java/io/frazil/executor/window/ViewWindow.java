package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.Operator;

/** A view's window. It applies an epoch's net changes when the epoch ends. */
final class ViewWindow implements Operator {
    private final Partition partition;
    private final RowCursor change;
    private final RowCursor row;
    private final Bytes key = new Bytes();

    ViewWindow(Partition partition) {
        this.partition = partition;
        change = partition.newChangeCursor();
        row = partition.newRowCursor();
    }

    @Override
    public void accept(int input, Batch changes) {
        partition.note(changes);
    }

    @Override
    public void endEpoch() {
        while (partition.openNextChanged()) {
            for (change.toFirst(); !change.atEnd(); change.next()) {
                applyChange();
            }
            partition.recompute();
            for (change.toFirst(); !change.atEnd(); change.next()) {
                change.entry().remove();
            }
        }
        partition.output().flush();
    }

    /** Adds or removes a row's last copies, and moves the change to the first of them. */
    private void applyChange() {
        long weight = change.entry().count();
        long before = countCopies();
        long after = before + weight;
        if (after < 0) {
            throw new IllegalStateException("an epoch ended with a negative count");
        }
        for (long copy = before; copy < after; copy++) {
            row.entry().add(RowKey.setCopy(key, copy), 1);
            partition.upkeep().step();
        }
        for (long copy = after; copy < before; copy++) {
            partition.output().emit(row.seek(RowKey.setCopy(key, copy)), -1);
            row.entry().remove();
        }
        if (Math.min(before, after) > 0) {
            change.entry().remove();
            change.entry().add(RowKey.setCopy(key, Math.min(before, after)), weight);
        }
    }

    /** Counts the stored copies of the changed row, and leaves its key in {@link #key}. */
    private long countCopies() {
        boolean any = row.entry().floor(RowKey.setCopy(key.set(change.key()), Integer.MAX_VALUE));
        if (any && RowKey.areCopies(row.entry().key(key), change.key())) {
            return RowKey.copy(key) + 1L;
        }
        key.set(change.key());
        return 0;
    }
}
