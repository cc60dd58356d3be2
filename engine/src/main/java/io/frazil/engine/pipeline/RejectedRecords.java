package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.store.RelationLayout;
import io.frazil.store.RelationVersion;
import io.frazil.store.Store;
import io.frazil.store.StoredTable;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * The records of a source that none of its readers has been given. They outlast their dead letters. Each is stored
 * under its partition and offset, with the offset as its row.
 */
final class RejectedRecords {
    private static final RelationLayout LAYOUT = RelationLayout.keyed(List.of(SqlType.INT8), List.of(0));

    private final StoredTable table;
    private final Bytes key = new Bytes();
    private final Bytes row = new Bytes();
    private final Cell value = new Cell();

    RejectedRecords(long source, Store store) {
        table = store.table(source, 0, LAYOUT);
    }

    /** Leaves out of some records those that were {@code rejected}. */
    static void leaveOut(RelationVersion rejected, DecodedBatch records, int partition, BufferAllocator allocator) {
        int size = records.all().size();
        if (size == 0 || rejected.isKnownEmpty()) {
            return;
        }
        KeySelection.Span span = new KeySelection.Span(
                keyOf(partition, records.offset(0), new Bytes()).toArray(),
                keyOf(partition, records.offset(size - 1) + 1, new Bytes()).toArray());
        try (BatchCursor found = rejected.scan(List.of(0), new KeySelection(List.of(span), false, false), allocator)) {
            int row = 0;
            for (Batch offsets = found.next(); offsets != null; offsets = found.next()) {
                for (int index = 0; index < offsets.size(); index++) {
                    long offset = offsets.column(0).getLong(index);
                    while (records.offset(row) < offset) {
                        row++;
                    }
                    if (records.offset(row) == offset) {
                        records.leaveOut(row);
                    }
                }
            }
        }
    }

    private static Bytes keyOf(int partition, long offset, Bytes key) {
        return key.clear().appendInt(partition).appendLong(offset);
    }

    StoredTable table() {
        return table;
    }

    void add(int partition, long offset) {
        RowForm.write(value.setLong(offset), true, row.clear());
        table.put(keyOf(partition, offset, key), row);
    }

    boolean contains(int partition, long offset) {
        return table.find(keyOf(partition, offset, key), row);
    }

    void remove(int partition, long offset) {
        table.delete(keyOf(partition, offset, key));
    }
}
