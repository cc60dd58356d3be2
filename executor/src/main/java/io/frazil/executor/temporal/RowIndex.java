package io.frazil.executor.temporal;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/** For input that can lose rows: an entry for each row, whose key is its position and its row form. */
final class RowIndex implements TimeIndex {
    private final OrderedState state;
    private final OrderedCursor cursor;
    private final Bytes key = new Bytes();

    RowIndex(OrderedState state) {
        this.state = state;
        cursor = state.newCursor();
    }

    @Override
    public void add(long position, Batch changes, int row) {
        RowForm.write(changes, row, key.clear().appendOrderedLong(position));
        cursor.add(key, changes.weight(row));
    }

    @Override
    public void relieve() {
        state.relieve();
    }

    @Override
    public void flush() {}

    @Override
    public void forEachIn(long from, long to, RowConsumer consumer) {
        for (boolean found = cursor.ceiling(key.clear().appendOrderedLong(from)); found; found = cursor.next()) {
            long weight = cursor.count();
            ByteReader entry = cursor.key();
            if (entry.readOrderedLong() >= to) {
                return;
            }
            consumer.accept(entry, weight);
            state.relieve();
        }
    }

    @Override
    public long firstFrom(long from) {
        return cursor.ceiling(key.clear().appendOrderedLong(from))
                ? cursor.key().readOrderedLong()
                : Positions.END;
    }

    @Override
    public void dropBefore(long position) {
        while (cursor.first() && cursor.key().readOrderedLong() < position) {
            cursor.remove();
            state.relieve();
        }
    }
}
