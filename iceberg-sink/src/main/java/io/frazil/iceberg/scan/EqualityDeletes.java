package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.schema.SqlTypes;
import io.frazil.log.spool.ByteDictionary;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The equality deletes of one partition on the same fields. Each key keeps the newest sequence number that deleted it,
 * so a row costs one lookup however many delete files there are. Thread-safe.
 */
final class EqualityDeletes implements AutoCloseable {
    private final Projection projection;
    private final ScanResources resources;
    private final AtomicLong held;
    private final Set<String> loaded = new HashSet<>();
    private final ByteDictionary keys = new ByteDictionary();
    private final Bytes key = new Bytes();
    private long[] sequenceNumbers = new long[16];
    private long charged;

    /** What this and the other deletes of its scan take in memory is added up in {@code held}. */
    EqualityDeletes(List<NestedField> fields, @Nullable NameMapping names, ScanResources resources, AtomicLong held) {
        this.held = held;
        this.resources = resources;
        projection = new Projection(fields, Map.of(), names);
    }

    List<NestedField> fields() {
        return projection.fields();
    }

    List<SqlType> types() {
        return Field.types(SqlTypes.of(fields()));
    }

    /** Adds a delete file, unless it has been added. */
    synchronized void load(DeleteFile deletes, StoredFile stored) {
        if (loaded.contains(deletes.location())) {
            return;
        }
        try (Workspace workspace = new Workspace(resources.allocator());
                BatchCursor rows = stored.read(projection, group -> true, workspace.newBatch(types()))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                resources.checkCancelled().run();
                for (int row = 0; row < batch.size(); row++) {
                    RowForm.write(batch, row, key.clear());
                    add(deletes.dataSequenceNumber());
                }
                charge();
            }
        }
        loaded.add(deletes.location());
    }

    /** Marks the deleted ones among rows that have the {@link #fields}, and were written at {@code sequenceNumber}. */
    synchronized void mark(Batch rows, long sequenceNumber, boolean[] deleted) {
        for (int row = 0; row < rows.size(); row++) {
            RowForm.write(rows, row, key.clear());
            int number = keys.find(key);
            deleted[row] |= number != ByteDictionary.MISSING && sequenceNumbers[number] > sequenceNumber;
        }
    }

    @Override
    public synchronized void close() {
        resources.budget().add(-charged);
        charged = 0;
    }

    private void add(long sequenceNumber) {
        int number = keys.add(key);
        if (number == sequenceNumbers.length) {
            sequenceNumbers = Arrays.copyOf(sequenceNumbers, 2 * number);
        }
        sequenceNumbers[number] = Math.max(sequenceNumbers[number], sequenceNumber);
    }

    private void charge() {
        long needed = keys.memoryBytes() + (long) Long.BYTES * sequenceNumbers.length;
        long added = needed - charged;
        resources.budget().add(added);
        charged = needed;
        if (held.addAndGet(added) > resources.budget().limit()) {
            throw new SqlException(
                            SqlState.OUT_OF_MEMORY, "the equality deletes of an Iceberg table do not fit in memory")
                    .withHint("Compact the table, or give the server more --memory.");
        }
    }
}
