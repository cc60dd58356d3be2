package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionMap;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;

/** Reads the data files of one snapshot of a table. It keeps the equality deletes that it has met. Thread-safe. */
public final class FileScanner implements AutoCloseable {
    private final FileIO io;
    private final List<Schema> newestSchemasFirst;
    private final @Nullable NameMapping names;
    private final ScanResources resources;
    private final Map<Integer, PartitionSpec> specs;
    private final Map<Set<Integer>, PartitionMap<EqualityDeletes>> equalities = new HashMap<>();
    private final AtomicLong equalityBytes = new AtomicLong();

    /** A scanner for work in the background. */
    public FileScanner(Table table) {
        this(table, ScanResources.inBackground(new RootAllocator()));
    }

    FileScanner(Table table, ScanResources resources) {
        this.resources = resources;
        io = table.io();
        specs = table.specs();
        newestSchemasFirst = table.schemas().values().stream()
                .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
                .toList();
        String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        names = mapping == null ? null : NameMappingParser.fromJson(mapping);
    }

    /** Reads some fields of a whole file into {@code batch}, which it borrows and which has a column for each. */
    public FileCursor read(FileScanTask task, List<NestedField> fields, Batch batch) {
        return new ScannedFile(task).read(fields, MetricsFilter.ALL, group -> true, batch);
    }

    /** The positions that the task's position deletes or deletion vector remove. The caller may add to them. */
    public PositionDeleteIndex deletedPositions(FileScanTask task) {
        return PositionDeletes.load(io, task, resources);
    }

    @Override
    public synchronized void close() {
        equalities.values().forEach(partitions -> partitions.values().forEach(EqualityDeletes::close));
    }

    ScannedFile open(FileScanTask task) {
        return new ScannedFile(task);
    }

    private synchronized EqualityDeletes equalityDeletes(DeleteFile deletes) {
        Set<Integer> ids = Set.copyOf(deletes.equalityFieldIds());
        return equalities
                .computeIfAbsent(ids, key -> PartitionMap.create(specs))
                .computeIfAbsent(
                        deletes.specId(),
                        deletes.partition(),
                        () -> new EqualityDeletes(fields(ids), names, resources, equalityBytes));
    }

    /** Deletes go on applying after their columns have been dropped. */
    private List<NestedField> fields(Set<Integer> ids) {
        return newestSchemasFirst.stream()
                .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
                .findFirst()
                .map(schema -> TypeUtil.select(schema, ids).columns())
                .orElseThrow(() -> new SqlException(
                        SqlState.DATA_CORRUPTED, "an equality delete compares fields that its table lacks: " + ids));
    }

    /** A data file with its deletes, which are loaded once for all its pieces. Thread-safe. */
    final class ScannedFile {
        private final FileScanTask task;
        private final StoredFile stored;
        private LiveRows.@Nullable Deletions deletions;

        private ScannedFile(FileScanTask task) {
            this.task = task;
            stored = new StoredFile(io, task.file());
        }

        FileCursor read(List<NestedField> fields, MetricsFilter filter, Predicate<RowGroup> piece, Batch batch) {
            Projection projection = new Projection(fields, PartitionUtil.constantsMap(task), names);
            Predicate<RowGroup> groups = piece.and(group -> filter.mayMatch(group, projection));
            return task.deletes().isEmpty()
                    ? stored.read(projection, groups, batch)
                    : new LiveRows(stored, deletions(), projection, groups, batch, resources.allocator());
        }

        private synchronized LiveRows.Deletions deletions() {
            if (deletions == null) {
                Set<EqualityDeletes> applying = new LinkedHashSet<>();
                for (DeleteFile deletes : task.deletes()) {
                    if (deletes.content() == FileContent.EQUALITY_DELETES) {
                        EqualityDeletes keys = equalityDeletes(deletes);
                        keys.load(deletes, new StoredFile(io, deletes));
                        applying.add(keys);
                    }
                }
                Long written = task.file().dataSequenceNumber();
                deletions = new LiveRows.Deletions(
                        deletedPositions(task), new ArrayList<>(applying), written == null ? 0 : written);
            }
            return deletions;
        }
    }
}
