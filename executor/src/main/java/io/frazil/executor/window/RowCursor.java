package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.OrderedCursor;

/** A position among entries with {@link RowKey}s: at one of them, or at the end, after them all. A move may evict. */
final class RowCursor {
    private final OrderedCursor cursor;
    private final boolean byArrival;
    private final Upkeep upkeep;
    private final Bytes key = new Bytes();
    private final ByteReader reader = new ByteReader();
    private boolean atEnd = true;

    RowCursor(OrderedCursor cursor, boolean byArrival, Upkeep upkeep) {
        this.cursor = cursor;
        this.byArrival = byArrival;
        this.upkeep = upkeep;
    }

    boolean atEnd() {
        return atEnd;
    }

    /** The key of the entry, which outlasts eviction. */
    Bytes key() {
        return key;
    }

    /** The entry, for its count and value. */
    OrderedCursor entry() {
        return cursor;
    }

    RowCursor toFirst() {
        arrive(cursor.first());
        return this;
    }

    RowCursor toEnd() {
        atEnd = true;
        return this;
    }

    /** Moves to the first entry at or after a key. */
    RowCursor seek(Bytes target) {
        arrive(cursor.ceiling(target));
        return this;
    }

    RowCursor moveTo(RowCursor other) {
        cursor.copy(other.cursor);
        key.set(other.key);
        atEnd = other.atEnd;
        return this;
    }

    void next() {
        arrive(cursor.next());
    }

    /** Steps back, or returns false and stays if nothing comes before. */
    boolean previous() {
        boolean found = atEnd ? cursor.last() : cursor.previous();
        arrive(found || (!atEnd && cursor.first()));
        return found;
    }

    boolean isBefore(Bytes target) {
        return !atEnd && key.compareContent(target) < 0;
    }

    boolean isBefore(RowCursor other) {
        return other.atEnd ? !atEnd : isBefore(other.key);
    }

    /** A shared reader of the row form. */
    ByteReader row() {
        return RowKey.row(key, byArrival, reader);
    }

    /** A shared reader of the row form from a column on. */
    ByteReader column(int index) {
        ByteReader row = row();
        for (int i = 0; i < index; i++) {
            RowForm.skip(row);
        }
        return row;
    }

    /** Reads a column whose type is held in a word. */
    Cell word(int index, Cell target) {
        RowForm.read(column(index), true, target);
        return target;
    }

    /** Makes the row the only one of a batch, and returns that. */
    Batch load(Batch target) {
        target.clear();
        RowForm.read(row(), target);
        return target;
    }

    private void arrive(boolean found) {
        atEnd = !found;
        if (found) {
            cursor.key(key);
        }
        upkeep.step();
    }
}
