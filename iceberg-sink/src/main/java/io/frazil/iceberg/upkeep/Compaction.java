package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.schema.StoredColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A compaction under way. It can stop after any batch, and go on after the table's writer has committed. */
final class Compaction {
    private final Table table;
    private final StoredColumns columns;
    private final long snapshotId;
    private final List<List<FileScanTask>> groups;
    private final List<DataFile> written = new ArrayList<>();
    private int group;
    private @Nullable FileMerge merge;

    Compaction(Table table, StoredColumns columns, long snapshotId, List<List<FileScanTask>> groups) {
        this.table = table;
        this.columns = columns;
        this.snapshotId = snapshotId;
        this.groups = groups;
    }

    /** Copies rows until it is told to yield, and returns whether all are copied. */
    boolean advance(BooleanSupplier shouldYield) {
        do {
            if (merge == null) {
                merge = new FileMerge(table, columns, groups.get(group), source -> PositionDeleteIndex.empty());
            }
            if (!merge.advance()) {
                try (FileMerge finished = merge) {
                    merge = null;
                    written.addAll(finished.finish());
                }
                group++;
            }
        } while (group < groups.size() && !shouldYield.getAsBoolean());
        return group == groups.size();
    }

    Rewrite result() {
        return new Rewrite(snapshotId, groups.stream().flatMap(List::stream).toList(), written);
    }

    /** Called after a failure, which closing a file is likely to meet again. */
    void abandon() {
        try {
            if (merge != null) {
                merge.close();
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Compaction.class).debug("could not close an abandoned file", e);
        }
    }
}
