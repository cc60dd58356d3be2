package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.schema.SqlTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private final Set<String> loaded = new HashSet<>();
    private final KeyRanks sequenceNumbers;
    private final Bytes key = new Bytes();

    EqualityDeletes(List<NestedField> fields, @Nullable NameMapping names, ScanResources resources) {
        this.resources = resources;
        projection = new Projection(fields, Map.of(), names);
        sequenceNumbers = new KeyRanks(resources.budget());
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
                    sequenceNumbers.raise(key, deletes.dataSequenceNumber());
                }
            }
        }
        loaded.add(deletes.location());
    }

    /** Marks the deleted ones among rows that have the {@link #fields}, and were written at {@code sequenceNumber}. */
    synchronized void mark(Batch keys, long sequenceNumber, boolean[] deleted) {
        for (int row = 0; row < keys.size(); row++) {
            RowForm.write(keys, row, key.clear());
            deleted[row] |= sequenceNumbers.rank(key) > sequenceNumber;
        }
    }

    @Override
    public synchronized void close() {
        sequenceNumbers.close();
    }
}
