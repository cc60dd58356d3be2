package io.frazil.executor.operator;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;

/** The changes of one input that wait for the end of the epoch, which may be more than fit in memory. */
public final class WaitingRows {
    private final Upkeep upkeep;
    private final boolean netted;
    private final OrderedCursor cursor;
    private final Batch batch;
    private final Bytes key = new Bytes();
    private final Bytes chunk = new Bytes();
    private final ByteReader reader = new ByteReader();
    private long chunks;

    /** If {@code netted}, the changes of each row are added up; otherwise batches are kept as they come. */
    public WaitingRows(Batch empty, boolean netted, Upkeep upkeep) {
        this.upkeep = upkeep;
        this.netted = netted;
        cursor = upkeep.newState().newCursor();
        batch = empty;
    }

    public void add(Batch changes) {
        if (netted) {
            for (int row = 0; row < changes.size(); row++) {
                RowForm.write(changes, row, key.clear());
                cursor.add(key, changes.weight(row));
            }
        } else {
            RowForm.writeChanges(changes, chunk.clear());
            cursor.put(key.clear().appendLong(chunks++), chunk);
        }
        upkeep.check();
    }

    public void drainTo(BatchConsumer consumer) {
        while (cursor.first()) {
            if (netted) {
                RowForm.read(cursor.key(), batch);
                batch.endRow(cursor.count());
            } else {
                readChunk(consumer);
            }
            cursor.remove();
            if (batch.isFull()) {
                batch.drainTo(consumer);
            }
        }
        batch.drainTo(consumer);
    }

    private void readChunk(BatchConsumer consumer) {
        ByteReader stored = cursor.value();
        reader.reset(chunk.set(stored.array(), stored.position(), stored.remaining()));
        while (reader.hasRemaining()) {
            RowForm.readChanges(reader, batch);
            batch.drainTo(consumer);
        }
    }
}
