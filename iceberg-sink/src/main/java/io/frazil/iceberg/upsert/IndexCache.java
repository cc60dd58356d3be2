package io.frazil.iceberg.upsert;

import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.scan.ScanTasks;
import io.frazil.iceberg.scan.SnapshotSummaries;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@link RowIndex}, labelled with the snapshot that it describes. Whenever the table is at another, be it after
 * a restart, a failed commit or another engine's, the index is built again from the key columns. Serves one thread.
 */
final class IndexCache implements AutoCloseable {
    private static final List<String> FILE_CHANGES = List.of(
            SnapshotSummary.ADDED_FILES_PROP,
            SnapshotSummary.DELETED_FILES_PROP,
            SnapshotSummary.ADDED_DELETE_FILES_PROP,
            SnapshotSummary.REMOVED_DELETE_FILES_PROP);

    private final Storage storage;
    private final Path folder;
    private final Runnable checkAborted;
    private @Nullable RowIndex index;

    /** Null for a table without a snapshot. */
    private @Nullable Long label;

    /** Whether the index has been lent for changes that have not been committed. */
    private boolean changing;

    IndexCache(Storage storage, Path folder, Runnable checkAborted) {
        this.storage = storage;
        this.folder = folder;
        this.checkAborted = checkAborted;
    }

    /** The index of the table's newest snapshot, which is worthless from now on unless {@link #committed} is called. */
    RowIndex beginChange(OwnedTable owned, StoredColumns keyColumns) {
        Table table = owned.own();
        table.refresh();
        RowIndex current = index;
        if (current == null || changing || !hasLabelledFiles(table)) {
            close();
            List<FileScanTask> tasks = new ArrayList<>();
            ScanTasks.forEach(table.newScan(), tasks::add);
            long rows =
                    tasks.stream().mapToLong(FileScanTask::estimatedRowsCount).sum();
            current = new RowIndex(storage, folder, rows, keyColumns, checkAborted);
            index = current;
            changing = true;
            current.load(table, tasks);
        }
        label = OwnedTable.currentSnapshotId(owned.current());
        changing = true;
        return current;
    }

    /** As {@link #beginChange}, for a commit that removes all the table's rows. */
    RowIndex beginEmpty(StoredColumns keyColumns) {
        close();
        RowIndex empty = new RowIndex(storage, folder, 0, keyColumns, checkAborted);
        index = empty;
        changing = true;
        return empty;
    }

    /** The snapshot that the index described when the change began. */
    @Nullable
    Long label() {
        return label;
    }

    void committed(Snapshot snapshot) {
        label = snapshot.snapshotId();
        changing = false;
    }

    /** Says that the change has come to nothing. */
    void unchanged() {
        changing = false;
    }

    @Override
    public void close() {
        RowIndex old = index;
        index = null;
        if (old != null) {
            old.close();
        }
    }

    /** Whether the snapshots since the label, if there are any, have only rearranged manifests. */
    private boolean hasLabelledFiles(Table table) {
        Long id =
                table.currentSnapshot() == null ? null : table.currentSnapshot().snapshotId();
        while (!Objects.equals(id, label)) {
            Snapshot snapshot = id == null ? null : table.snapshot(id);
            if (snapshot == null || !isKnownToKeepFiles(snapshot)) {
                return false;
            }
            id = snapshot.parentId();
        }
        return true;
    }

    /** Not every engine counts files in its summaries. */
    private static boolean isKnownToKeepFiles(Snapshot snapshot) {
        Map<String, String> summary = SnapshotSummaries.of(snapshot);
        return summary.containsKey("manifests-replaced")
                && summary.containsKey(SnapshotSummary.TOTAL_DATA_FILES_PROP)
                && FILE_CHANGES.stream().noneMatch(summary::containsKey);
    }
}
