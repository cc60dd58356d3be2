package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * A cursor over the rows that SESSION keeps. An entry's partition is the row's keys, its key is the time and then the
 * row, and its value is the bounds that the row was emitted with, or nothing if it has not been yet.
 */
final class SessionRows {
    private final OrderedCursor cursor;
    private final Bytes scratch = new Bytes();

    SessionRows(OrderedState state) {
        cursor = state.newCursor();
    }

    OrderedCursor entry() {
        return cursor;
    }

    /** Moves to the last row whose time is at most {@code time}, which is finite. */
    boolean atOrBefore(long time) {
        return cursor.lower(scratch.clear().appendOrderedLong(time + 1));
    }

    boolean atOrAfter(long time) {
        return cursor.ceiling(scratch.clear().appendOrderedLong(time));
    }

    long time() {
        return cursor.key().readOrderedLong();
    }

    boolean isEmitted() {
        return cursor.value().hasRemaining();
    }

    long start() {
        return time() - cursor.value().readSignedVarint();
    }

    long end() {
        ByteReader bounds = cursor.value();
        bounds.readSignedVarint();
        return bounds.readSignedVarint() + time();
    }

    void setBounds(long start, long end) {
        long time = time();
        cursor.setValue(scratch.clear().appendSignedVarint(time - start).appendSignedVarint(end - time));
    }

    /** Emits the row with its bounds. */
    void emit(RowBuffer output, long weight) {
        Batch batch = output.batch();
        int width = batch.width() - 2;
        batch.column(width).appendLong(start());
        batch.column(width + 1).appendLong(end());
        ByteReader row = cursor.key();
        row.skip(Long.BYTES);
        for (int i = 0; i < width; i++) {
            RowForm.read(row, batch.column(i));
        }
        output.endRow(weight);
    }
}
