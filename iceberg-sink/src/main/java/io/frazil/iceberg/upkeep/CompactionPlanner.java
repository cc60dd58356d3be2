package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.parquet.FileNames;
import io.frazil.iceberg.scan.ScanTasks;
import io.frazil.iceberg.scan.SnapshotSummaries;
import io.frazil.iceberg.schema.StoredColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PartitionMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the files to write again: runs of small files, and files that are worn by deletes.
 *
 * <p>Only neighbours in one partition are merged, so rows keep their order and statistics of times stay narrow. A file
 * joins a merge only if that at least triples it, so a row is rewritten a few times on its way to a full-sized file.
 */
final class CompactionPlanner {
    private static final int MANY_FILES = 8;
    private static final int MAX_FILES = 512;
    private static final long MANY_DELETED_ROWS = 1000;

    /** A file this small costs less to copy than to open. */
    private static final long TINY_BYTES = 256 << 10;

    /** After this many commits without a new file, a run is not expected to grow, and is merged however short it is. */
    private static final int QUIET_COMMITS = 256;

    private static final int MAX_COMMITS_BETWEEN_PLANS = 64;

    /** The snapshot that was last planned. */
    private @Nullable Snapshot planned;

    /** Planning reads every manifest, so the larger the table, the more must have changed. */
    boolean isDue(TableMetadata table) {
        Snapshot current = table.currentSnapshot();
        long files = files(current);
        if (files < MANY_FILES && total(current, SnapshotSummary.TOTAL_POS_DELETES_PROP) < MANY_DELETED_ROWS) {
            return false;
        }
        return planned == null
                || (planned.snapshotId() != current.snapshotId()
                        && (Math.abs(files - files(planned)) >= files / 16
                                || current.sequenceNumber() - planned.sequenceNumber() >= MAX_COMMITS_BETWEEN_PLANS));
    }

    /** Makes a plan due at once. */
    void reset() {
        planned = null;
    }

    /** Groups of files of the current snapshot, oldest first, each to be merged. Together they are about one full file. */
    List<List<FileScanTask>> plan(OwnedTable owned, StoredColumns columns) {
        Table table = owned.read();
        Snapshot snapshot = table.currentSnapshot();
        planned = snapshot;
        long targetBytes = FileNames.targetBytes(table);
        List<List<FileScanTask>> groups = new ArrayList<>();
        for (List<FileScanTask> partition : byPartition(table).values()) {
            partition.sort(Comparator.comparing(task -> task.file().dataSequenceNumber()));
            List<FileScanTask> run = new ArrayList<>();
            for (FileScanTask task : partition) {
                boolean copyable = FileMerge.canCopy(task.file(), table, columns);
                if (copyable && (liveBytes(task) < targetBytes / 4 || isWorn(task))) {
                    run.add(task);
                } else {
                    choose(run, snapshot, groups);
                    run = new ArrayList<>();
                }
            }
            choose(run, snapshot, groups);
        }
        return limited(groups, targetBytes);
    }

    private static Map<?, List<FileScanTask>> byPartition(Table table) {
        PartitionMap<List<FileScanTask>> partitions = PartitionMap.create(table.specs());
        ScanTasks.forEach(
                table.newScan(),
                task -> partitions
                        .computeIfAbsent(task.file().specId(), task.file().partition(), ArrayList::new)
                        .add(task));
        return partitions;
    }

    /** Merges the longest end of a run that is worth it, and rewrites the worn files before that alone. */
    private static void choose(List<FileScanTask> run, Snapshot snapshot, List<List<FileScanTask>> groups) {
        if (run.isEmpty()) {
            return;
        }
        long idleCommits =
                snapshot.sequenceNumber() - run.get(run.size() - 1).file().dataSequenceNumber();
        boolean quiet = idleCommits >= QUIET_COMMITS;
        long rest = run.stream().mapToLong(CompactionPlanner::liveBytes).sum();
        for (int first = 0; first < run.size(); first++) {
            FileScanTask task = run.get(first);
            long bytes = liveBytes(task);
            rest -= bytes;
            if (run.size() - first >= (quiet ? 2 : MANY_FILES) && (quiet || bytes <= Math.max(TINY_BYTES, rest / 2))) {
                groups.add(run.subList(first, run.size()));
                return;
            }
            if (isWorn(task) || isLeftEmpty(task, snapshot)) {
                groups.add(List.of(task));
            }
        }
    }

    /** The first groups, and the start of the next, that fit one compaction. */
    private static List<List<FileScanTask>> limited(List<List<FileScanTask>> groups, long targetBytes) {
        List<List<FileScanTask>> taken = new ArrayList<>();
        long bytes = 0;
        int files = 0;
        for (List<FileScanTask> group : groups) {
            if (bytes >= targetBytes / 2 || files >= MAX_FILES) {
                break;
            }
            int length = 0;
            long groupBytes = 0;
            while (length < Math.min(group.size(), MAX_FILES)
                    && (length < 2 || groupBytes + liveBytes(group.get(length)) <= targetBytes)) {
                groupBytes += liveBytes(group.get(length++));
            }
            taken.add(List.copyOf(group.subList(0, length)));
            bytes += groupBytes;
            files += length;
        }
        return taken;
    }

    /** Whether half of a file's rows are deleted, or another engine has left it many delete files. */
    private static boolean isWorn(FileScanTask task) {
        long deleted = deletedRows(task);
        return (deleted >= MANY_DELETED_ROWS && 2 * deleted >= task.file().recordCount())
                || task.deletes().size() >= 2 * MANY_FILES;
    }

    /** Whether a file has no rows left, and has not gone in the merges that take care of new ones. */
    private static boolean isLeftEmpty(FileScanTask task, Snapshot snapshot) {
        return deletedRows(task) >= task.file().recordCount()
                && snapshot.sequenceNumber() - task.file().dataSequenceNumber() >= 2 * MANY_FILES;
    }

    private static long liveBytes(FileScanTask task) {
        double deleted = (double) deletedRows(task) / Math.max(1, task.file().recordCount());
        return (long) (task.file().fileSizeInBytes() * Math.max(0, 1 - deleted));
    }

    private static long deletedRows(FileScanTask task) {
        return task.deletes().stream()
                .filter(ContentFileUtil::isFileScoped)
                .mapToLong(DeleteFile::recordCount)
                .sum();
    }

    private static long files(Snapshot snapshot) {
        return total(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP)
                + total(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP);
    }

    /** Some engines leave the totals out, and then there may be anything. */
    private static long total(Snapshot snapshot, String property) {
        return SnapshotSummaries.total(snapshot, property).orElse(MANY_FILES);
    }
}
