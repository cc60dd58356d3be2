package io.frazil.iceberg.upsert;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.iceberg.upkeep.FileMerge;
import io.frazil.iceberg.upkeep.Rewrite;
import io.frazil.log.Storage;
import io.frazil.log.spool.Chunk;
import io.frazil.log.spool.ChunkReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.PartitionMap;

/**
 * Commits an upsert sink's changes, and its table's compactions. Each commit names positions in one snapshot, and so
 * fails if another engine's comes first. Serves one thread.
 */
public final class UpsertWriter implements AutoCloseable {
    private final OwnedTable owned;
    private final boolean copyOnWrite;
    private final Runnable checkAborted;
    private final IndexCache cache;

    /** A writer that keeps its index in {@code folder}, and runs {@code checkAborted} often. */
    public UpsertWriter(OwnedTable owned, boolean copyOnWrite, Storage storage, Path folder, Runnable checkAborted) {
        this.owned = owned;
        this.copyOnWrite = copyOnWrite;
        this.checkAborted = checkAborted;
        cache = new IndexCache(storage, folder, checkAborted);
    }

    /**
     * Commits what some epochs come to, together with {@code properties}. If two rows would then have one key, it throws
     * {@link SqlState#UNIQUE_VIOLATION} and commits nothing.
     */
    public void commit(
            Supplier<ChunkReader> changes, StoredColumns columns, PrimaryKey key, Map<String, String> properties) {
        RowIndex index = cache.beginChange(owned, columns.select(key.columns()));
        Table table = owned.own();
        List<DataFile> added = insert(changes, key, columns, index);
        List<IndexedFile> losingRows = index.takeLosingRows();
        if (added.isEmpty() && losingRows.isEmpty()) {
            cache.unchanged();
            owned.commitMetadata(properties, UnaryOperator.identity());
            return;
        }
        Function<Table, SnapshotUpdate<?>> update = losingRows.isEmpty()
                ? OwnedTable.appending(added)
                : copyOnWrite
                        ? overwriting(added, losingRows, table, columns, index)
                        : deleting(added, DeleteFiles.write(table, losingRows));
        cache.committed(owned.commitAfter(cache.label(), properties, update));
    }

    /** As {@link #commit}, for changes that begin from no rows. Those that the table has go in the same commit. */
    public void replaceAll(
            Supplier<ChunkReader> changes, StoredColumns columns, PrimaryKey key, Map<String, String> properties) {
        List<DataFile> added = insert(changes, key, columns, cache.beginEmpty(columns.select(key.columns())));
        cache.committed(owned.commitSnapshot(properties, table -> {
            OverwriteFiles overwrite = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
            added.forEach(overwrite::addFile);
            return overwrite;
        }));
    }

    /** Commits a compaction. The rows that were deleted while it ran are deleted from its copies too. */
    public void commit(Rewrite rewrite, StoredColumns keyColumns) {
        RowIndex index = cache.beginChange(owned, keyColumns);
        Set<IndexedFile> sources = new HashSet<>();
        List<DeleteFile> oldDeletes = new ArrayList<>();
        for (FileScanTask task : rewrite.sources()) {
            IndexedFile source = index.find(task.file().location());
            if (source == null) {
                cache.unchanged();
                owned.tidy();
                return;
            }
            sources.add(source);
            oldDeletes.addAll(source.deletes);
        }
        Table table = owned.own();
        index.replace(table, sources, rewrite.copies());
        DeleteFiles newDeletes = DeleteFiles.write(table, index.takeLosingRows());
        long checked = requireNonNull(cache.label());
        cache.committed(owned.commitAfter(checked, Map.of(), target -> {
            RewriteFiles update = rewrite.update(target, checked, oldDeletes);
            newDeletes.added().forEach(update::addFile);
            return update;
        }));
    }

    @Override
    public void close() {
        cache.close();
    }

    private List<DataFile> insert(
            Supplier<ChunkReader> changes, PrimaryKey key, StoredColumns columns, RowIndex index) {
        try {
            return insert(NetTail.of(changes, index::delete), owned.own(), columns, index);
        } catch (DuplicateKey duplicate) {
            throw violation(duplicate.key(), changes, key);
        }
    }

    private List<DataFile> insert(NetTail tail, Table table, StoredColumns columns, RowIndex index) {
        ChangeTag tag = new ChangeTag();
        ByteReader[] values = new ByteReader[columns.types().size()];
        try (DataFileWriter files = DataFileWriter.of(table, columns, index::insert)) {
            tail.forEachChunk((chunk, liveRows) -> {
                checkAborted.run();
                Arrays.setAll(values, i -> chunk.column(i + 1));
                for (int row = 0, end = liveRows.length(); row < end; row++) {
                    tag.read(chunk.column(0));
                    if (liveRows.get(row)) {
                        files.write(values, tag.key());
                    } else {
                        skipRow(values);
                    }
                }
            });
            List<DataFile> written = files.finish();
            written.forEach(index::add);
            return written;
        }
    }

    private Function<Table, SnapshotUpdate<?>> deleting(List<DataFile> added, DeleteFiles deletes) {
        return table -> {
            RowDelta delta = table.newRowDelta().validateFromSnapshot(requireNonNull(cache.label()));
            added.forEach(delta::addRows);
            deletes.added().forEach(delta::addDeletes);
            deletes.replaced().forEach(delta::removeDeletes);
            return delta;
        };
    }

    private Function<Table, SnapshotUpdate<?>> overwriting(
            List<DataFile> added, List<IndexedFile> losingRows, Table table, StoredColumns columns, RowIndex index) {
        PartitionMap<List<FileScanTask>> partitions = PartitionMap.create(table.specs());
        for (IndexedFile file : losingRows) {
            if (!FileMerge.canCopy(file.file(), table, columns)) {
                throw new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "the sink cannot rewrite \"" + file.location + "\" without losing what another engine wrote");
            }
            partitions
                    .computeIfAbsent(file.file().specId(), file.file().partition(), ArrayList::new)
                    .add(file.task(table, file.deletes));
        }
        List<DataFile> copies = new ArrayList<>();
        for (List<FileScanTask> sources : partitions.values()) {
            try (FileMerge merge = new FileMerge(
                    table,
                    columns,
                    sources,
                    source ->
                            requireNonNull(index.find(source.file().location())).takeDoomed())) {
                while (merge.advance()) {
                    checkAborted.run();
                }
                copies.addAll(merge.finish());
            }
        }
        index.replace(table, Set.copyOf(losingRows), copies);
        return target -> {
            OverwriteFiles overwrite = target.newOverwrite();
            losingRows.forEach(file -> overwrite.deleteFile(file.file()));
            copies.forEach(overwrite::addFile);
            added.forEach(overwrite::addFile);
            return overwrite;
        };
    }

    /** Finds a row with the key, to show its values. */
    private static SqlException violation(Bytes duplicate, Supplier<ChunkReader> changes, PrimaryKey key) {
        ChangeTag tag = new ChangeTag();
        ByteReader[] values = new ByteReader[key.row().size()];
        try (ChunkReader chunks = changes.get()) {
            while (true) {
                Chunk chunk = requireNonNull(chunks.next());
                Arrays.setAll(values, i -> chunk.column(i + 1));
                for (int row = 0; row < chunk.rows(); row++) {
                    if (tag.read(chunk.column(0)).inserts() && tag.key().contentEquals(duplicate)) {
                        return key.violation(column -> values[column]);
                    }
                    skipRow(values);
                }
            }
        }
    }

    private static void skipRow(ByteReader[] values) {
        for (ByteReader column : values) {
            RowForm.skip(column);
        }
    }
}
