package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.pipeline.RejectedKeys.Position;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.store.StoredTable;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Applies the changes that records make to a table, one by one. Records need not say what a row was: the table is asked,
 * so that dependants are told to retract exactly what they have.
 */
final class IncomingChanges implements AutoCloseable {
    private static final String AFTER_REJECTION =
            "a column is left unchanged, but an earlier change of it is among the dead letters";
    private static final String ORDER_UNKNOWN =
            "the record's key could not be read when it came, so it is not known whether the table's row is newer";

    private static final long ALL_COLUMNS = -1;

    private final StoredTable table;
    private final RowAssembler assembler;
    private final RejectedKeys rejected;
    private final BatchConsumer consumer;
    private final Workspace workspace;
    private final Batch changes;
    private final @Nullable String keyName;
    private final boolean isAppendOnly;
    private final Bytes key = new Bytes();
    private final Bytes oldKey = new Bytes();
    private final Bytes oldRow = new Bytes();
    private final Bytes newRow = new Bytes();
    private final ByteReader reader = new ByteReader();
    private int partition;
    private long time;
    private boolean isReplay;

    /** Gives {@code consumer} the changes once they are stored. */
    IncomingChanges(
            CatalogEntry entry,
            StoredTable table,
            RowAssembler assembler,
            RejectedKeys rejected,
            BatchConsumer consumer,
            BufferAllocator allocator) {
        this.table = table;
        this.assembler = assembler;
        this.rejected = rejected;
        this.consumer = consumer;
        workspace = new Workspace(allocator);
        changes = workspace.newBatch(entry.layout().types());
        keyName = entry.layout().keyName();
        isAppendOnly = entry.body().appendOnly();
    }

    /**
     * Returns false if a record is passed over, as it is replayed and its row has changed since.
     *
     * @param arrival the time of the epoch in which the records first came
     */
    boolean apply(DecodedBatch records, int fromPartition, long arrival, boolean replayed) {
        partition = fromPartition;
        time = arrival;
        isReplay = replayed;
        assembler.setNow(arrival);
        boolean applied = true;
        for (int row = 0; row < records.all().size(); row++) {
            switch (records.change(row)) {
                case PUT -> applied &= keyName == null ? append(records, row) : put(records, row);
                case DELETE -> applied &= delete(records, row);
                case TRUNCATE -> truncate(position(records, row));
                case UNKNOWN -> noteMalformed(records, row);
                case OLD_KEY -> {}
            }
            if (changes.isFull()) {
                changes.drainTo(consumer);
            }
        }
        changes.drainTo(consumer);
        return applied;
    }

    private boolean append(DecodedBatch records, int row) {
        if (isGood(records, row, assembler.assemble(records, row, null))) {
            store(table.keyOf(assembler.row(), 0, key), false);
        }
        return true;
    }

    private boolean put(DecodedBatch records, int row) {
        boolean moves = row > 0 && records.change(row - 1) == Change.OLD_KEY;
        if (moves) {
            table.keyOf(records.all(), row - 1, oldKey);
        }
        String problem = assemble(records, row, moves);
        boolean hasKey = assembler.nullInKey(assembler.row(), 0) == null;
        boolean exists = hasKey && table.find(table.keyOf(assembler.row(), 0, key), oldRow);
        if (problem == null && exists && isAppendOnly) {
            problem = "duplicate key value violates unique constraint \"" + keyName + "\"";
        } else if (problem == null && exists && isReplay && !rejected.has(key)) {
            problem = ORDER_UNKNOWN;
        }
        boolean hasOldKey = moves && !records.hasBadValue(row - 1);
        if (!isGood(records, row, problem) || moves != hasOldKey) {
            if (hasKey && !(isReplay && exists && !rejected.has(key))) {
                rejected.add(key, position(records, row), assembler.changed(records, row));
            }
            if (hasOldKey) {
                rejected.add(oldKey, position(records, row), 0);
            }
            return true;
        }
        boolean applied = isCurrent(key, records, row);
        if (applied) {
            store(key, exists);
        }
        if (moves && !oldKey.contentEquals(key) && isCurrent(oldKey, records, row)) {
            remove(oldKey);
        }
        return applied;
    }

    private @Nullable String assemble(DecodedBatch records, int row, boolean moves) {
        long unchanged = assembler.unchanged(records, row);
        if (unchanged == 0) {
            return assembler.assemble(records, row, null);
        }
        Bytes holder = moves ? oldKey : table.keyOf(records.all(), row, key);
        String problem = assembler.assemble(records, row, table.find(holder, oldRow) ? oldRow : null);
        return (rejected.outdatedColumns(holder) & unchanged) != 0 ? AFTER_REJECTION : problem;
    }

    private boolean delete(DecodedBatch records, int row) {
        if (!isGood(records, row, assembler.nullInKey(records.all(), row))) {
            return true;
        }
        table.keyOf(records.all(), row, key);
        if (isReplay && !rejected.has(key) && table.find(key, oldRow)) {
            records.reject(row, BadRecord.WHOLE_RECORD, ORDER_UNKNOWN);
            return true;
        }
        boolean applied = isCurrent(key, records, row);
        if (applied) {
            remove(key);
        }
        return applied;
    }

    /** A key that only a replay can read says nothing of what has happened to its row meanwhile. */
    private void noteMalformed(DecodedBatch records, int row) {
        if (assembler.nullInKey(records.all(), row) == null) {
            table.keyOf(records.all(), row, key);
            if (!isReplay || rejected.has(key)) {
                rejected.add(key, position(records, row), ALL_COLUMNS);
            }
        }
    }

    private void truncate(Position position) {
        rejected.truncated(position);
        table.scan(KeySelection.ALL, workspace.allocator(), rows -> {
            for (int row = 0; row < rows.size(); row++) {
                table.delete(table.keyOf(rows, row, key));
                changes.appendRow(rows, row, -1);
            }
            changes.drainTo(consumer);
            return true;
        });
    }

    /** A bad value has been reported already, and is the cause of whatever else seems wrong. */
    private static boolean isGood(DecodedBatch records, int row, @Nullable String problem) {
        if (records.hasBadValue(row)) {
            return false;
        }
        if (problem != null) {
            records.reject(row, BadRecord.WHOLE_RECORD, problem);
        }
        return problem == null;
    }

    /** Whether a good record is the newest change of a key, as any is that is not replayed. If so, that is noted. */
    private boolean isCurrent(Bytes changed, DecodedBatch records, int row) {
        return (!isReplay && rejected.isEmpty()) || rejected.changed(changed, position(records, row), isReplay);
    }

    private Position position(DecodedBatch records, int row) {
        return new Position(time, partition, records.offset(row));
    }

    /** Stores the assembled row, in place of {@link #oldRow} if that {@code exists}. */
    private void store(Bytes at, boolean exists) {
        RowForm.write(assembler.row(), 0, newRow.clear());
        if (exists) {
            if (newRow.contentEquals(oldRow)) {
                return;
            }
            retractOldRow();
        }
        table.put(at, newRow);
        changes.appendRow(assembler.row(), 0, 1);
    }

    private void remove(Bytes at) {
        if (table.find(at, oldRow)) {
            retractOldRow();
            table.delete(at);
        }
    }

    private void retractOldRow() {
        RowForm.read(reader.reset(oldRow), changes);
        changes.endRow(-1);
    }

    @Override
    public void close() {
        assembler.close();
        workspace.close();
    }
}
