package io.frazil.iceberg.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Projections;
import org.jspecify.annotations.Nullable;

/**
 * The data files of one snapshot. A short list is kept with its statistics, so that later queries read no manifest. For
 * a long one, each query reads just the manifests that its filter may match. Thread-safe.
 */
final class SnapshotFiles {
    /** The most files times columns for which statistics are kept. */
    private static final int MOST_KEPT = 32 << 10;

    private final Table table;
    private final Snapshot snapshot;
    private volatile @Nullable List<FileScanTask> kept;

    SnapshotFiles(Table table, Snapshot snapshot) {
        this.table = table;
        this.snapshot = snapshot;
    }

    long snapshotId() {
        return snapshot.snapshotId();
    }

    /** The files that may have rows for a filter over the table's current schema, oldest first. */
    List<FileScanTask> matching(Expression filter, Runnable checkCancelled) {
        List<FileScanTask> candidates = kept;
        if (candidates == null && isShort()) {
            candidates = plan(scan().includeColumnStats(), checkCancelled);
            kept = candidates;
        }
        if (candidates == null) {
            // Iceberg would look for the filter's names in the schema of the snapshot.
            boolean sameNames =
                    Objects.equals(snapshot.schemaId(), table.schema().schemaId());
            candidates = plan(scan().filter(sameNames ? filter : Expressions.alwaysTrue()), checkCancelled);
        }
        MetricsFilter statistics = new MetricsFilter(table.schema(), filter);
        Map<Integer, Evaluator> partitions = new HashMap<>();
        return candidates.stream()
                .filter(task -> {
                    checkCancelled.run();
                    return statistics.mayMatch(task.file())
                            && partitions
                                    .computeIfAbsent(task.file().specId(), id -> partitionFilter(id, filter))
                                    .eval(task.file().partition());
                })
                .toList();
    }

    private Evaluator partitionFilter(int specId, Expression filter) {
        PartitionSpec spec = Objects.requireNonNull(table.specs().get(specId));
        return new Evaluator(spec.partitionType(), Projections.inclusive(spec).project(filter));
    }

    private boolean isShort() {
        long files = SnapshotSummaries.total(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP)
                        .orElse(Integer.MAX_VALUE)
                + SnapshotSummaries.total(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP)
                        .orElse(0);
        return files * table.schema().columns().size() <= MOST_KEPT;
    }

    private TableScan scan() {
        return table.newScan().useSnapshot(snapshot.snapshotId());
    }

    private static List<FileScanTask> plan(TableScan scan, Runnable checkCancelled) {
        List<FileScanTask> tasks = new ArrayList<>();
        ScanTasks.forEach(scan, task -> {
            checkCancelled.run();
            tasks.add(task);
        });
        tasks.sort(Comparator.comparing(
                task -> task.file().dataSequenceNumber(), Comparator.nullsFirst(Comparator.naturalOrder())));
        return tasks;
    }
}
