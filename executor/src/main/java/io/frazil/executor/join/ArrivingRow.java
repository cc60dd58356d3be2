package io.frazil.executor.join;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyChains;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import org.jspecify.annotations.Nullable;

/** Walks the rows of the batches that arrive at one side. */
final class ArrivingRow implements JoinRow {
    private final KeyBatch keys;
    private final int[] required;
    private final int rangeColumn;
    private final @Nullable KeyForm rangeForm;
    private final Bytes rangeKey = new Bytes();
    private Batch batch;
    private int row;

    /** Starts with no rows, in {@code empty}. */
    ArrivingRow(JoinShape.Side side, Batch empty) {
        keys = new KeyBatch(KeyEncoder.of(side.types(), side.keys()));
        required = side.required().stream().mapToInt(Integer::intValue).toArray();
        rangeColumn = side.range();
        rangeForm = rangeColumn == JoinShape.NO_RANGE
                ? null
                : KeyForm.ascending(side.types().get(rangeColumn));
        batch = empty;
    }

    /** Turns to just before the first row of a batch. */
    void start(Batch changes) {
        batch = changes;
        row = -1;
        keys.fill(changes);
    }

    void prefetch(OrderedState state) {
        state.prefetch(keys);
    }

    boolean next() {
        if (++row >= batch.size()) {
            return false;
        }
        if (rangeForm != null) {
            rangeForm.write(batch.column(rangeColumn), row, rangeKey.clear());
        }
        return true;
    }

    long weight() {
        return batch.weight(row);
    }

    boolean canMatch() {
        for (int column : required) {
            if (batch.column(column).isNull(row)) {
                return false;
            }
        }
        return true;
    }

    /** Turns a cursor to the partition of this row's join key, and returns it. */
    OrderedCursor open(OrderedCursor cursor) {
        return cursor.open(keys, row);
    }

    /** Replaces the content of {@code target} with the join key, and returns it. */
    Bytes joinKey(Bytes target) {
        return keys.get(row, target);
    }

    /** Adds a record under this row's join key. */
    void addTo(KeyChains chains, Bytes record) {
        chains.add(keys, row, record);
    }

    /** The link to the first record under this row's join key. */
    int firstIn(KeyChains chains) {
        return chains.first(keys, row);
    }

    void writeRowForm(Bytes out) {
        RowForm.write(batch, row, out);
    }

    @Override
    public Bytes rangeKey() {
        return rangeKey;
    }

    @Override
    public void appendTo(Batch target, int first) {
        for (int i = 0; i < batch.width(); i++) {
            target.column(first + i).appendFrom(batch.column(i), row);
        }
    }

    @Override
    public void appendSomeTo(Batch target, int first, boolean[] wanted) {
        for (int i = 0; i < batch.width(); i++) {
            if (wanted[first + i]) {
                target.column(first + i).appendFrom(batch.column(i), row);
            }
        }
    }
}
