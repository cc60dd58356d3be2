package io.frazil.iceberg;

import io.frazil.core.type.Field;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.scan.SnapshotPins;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Finds a sink's table for its readers. It keeps the last metadata, which most queries share. Thread-safe. */
final class HistoryReader {
    private final SinkTable table;
    private final SnapshotPins pins;
    private volatile @Nullable LakeTable last;

    HistoryReader(SinkTable table, SnapshotPins pins) {
        this.table = table;
        this.pins = pins;
    }

    SinkDefinition definition() {
        return table.definition();
    }

    SnapshotPins pins() {
        return pins;
    }

    /** Metadata that has a snapshot, and need not be the newest. */
    LakeTable having(long snapshotId) {
        LakeTable known = last;
        LakeTable found = known != null && known.hasSnapshot(snapshotId) && !known.hasFailed() ? known : load();
        if (!found.hasSnapshot(snapshotId)) {
            throw table.conflict("no longer has snapshot " + snapshotId + ", which this query reads");
        }
        return found;
    }

    /** The newest metadata. */
    LakeTable load() {
        try {
            TableOperations operations = table.open(location -> {});
            TableMetadata metadata = operations.current();
            List<NestedField> fields = table.schema(metadata).columns();
            List<Field> columns = definition().columns();
            LakeTable loaded = new LakeTable(
                    SinkTable.describe(definition()),
                    metadata,
                    operations.io(),
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> new LakeTable.Column(
                                    fields.get(i), columns.get(i).type()))
                            .toList(),
                    pins);
            last = loaded;
            return loaded;
        } catch (RuntimeException e) {
            throw SinkTable.explain("read", definition(), e);
        }
    }
}
