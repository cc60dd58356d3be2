package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** The work of one {@link LakeScan}, cut into pieces that are taken in order. The tail is the last. Thread-safe. */
final class ScanPlan implements AutoCloseable {
    /** A piece of a file is the row groups that begin within this many bytes. */
    private static final long PIECE_BYTES = 8 << 20;

    private final ScanResources resources;
    private final ReplacedKeys replaced;
    private final int[] key;
    private final int[] read;
    private final Queue<Function<Batch, BatchCursor>> pieces = new ArrayDeque<>();
    private @Nullable LakeTable table;
    private @Nullable FileScanner scanner;
    private long fileRows;

    ScanPlan(
            int[] columns,
            LakeScan.@Nullable Base base,
            Tail tail,
            @Nullable Expression condition,
            ScanResources resources) {
        this.resources = resources;
        replaced = new ReplacedKeys(tail, resources);
        key = replaced.isEmpty() || base == null
                ? new int[0]
                : tail.key().stream().mapToInt(Integer::intValue).toArray();
        read = IntStream.concat(Arrays.stream(columns), Arrays.stream(key))
                .distinct()
                .sorted()
                .toArray();
        try {
            if (base != null) {
                table = base.table().get();
                addFiles(table, base.snapshotId(), columns, condition);
            }
        } catch (RuntimeException e) {
            close();
            throw explain(e);
        }
        pieces.add(batch -> tail.read(read, batch));
    }

    /** The columns that pieces fill, in ascending order: each that is asked for once, and those of the {@link #key}. */
    int[] read() {
        return read;
    }

    /** The columns by which rows of files must be looked up in {@link #replaced}; none if no row is replaced. */
    int[] key() {
        return key;
    }

    ReplacedKeys replaced() {
        return replaced;
    }

    /** The rows of the files, or 0 if their pieces must be read one after the other. */
    long divisibleRows() {
        return replaced.shares() == 1 ? fileRows : 0;
    }

    /** Opens the next piece, which borrows {@code batch} to fill, or gives null after the last. */
    @Nullable
    BatchCursor openNext(Batch batch) {
        Function<Batch, BatchCursor> piece;
        synchronized (pieces) {
            piece = pieces.poll();
        }
        return piece == null ? null : piece.apply(batch);
    }

    RuntimeException explain(RuntimeException failure) {
        return table == null ? failure : table.explain(failure);
    }

    @Override
    public void close() {
        replaced.close();
        if (scanner != null) {
            scanner.close();
        }
    }

    private void addFiles(LakeTable lake, long snapshotId, int[] columns, @Nullable Expression condition) {
        Schema schema = lake.table().schema();
        var filter = condition == null
                ? Expressions.alwaysTrue()
                : new Pushdown(lake.table(), lake.fields(columns)).where(condition, true);
        MetricsFilter statistics = new MetricsFilter(schema, filter);
        List<NestedField> fields = lake.fields(read);
        FileScanner files = new FileScanner(lake.table(), resources);
        scanner = files;
        List<Function<Batch, BatchCursor>> ofFiles = new ArrayList<>();
        for (FileScanTask task : lake.files(snapshotId).matching(filter, resources.checkCancelled())) {
            long rows = task.file().recordCount();
            if (read.length == 0 && task.deletes().isEmpty()) {
                ofFiles.add(batch -> new BareRows(rows, batch));
                continue;
            }
            fileRows += rows;
            FileScanner.ScannedFile file = files.open(task);
            for (long start = 0; start == 0 || start < task.file().fileSizeInBytes(); start += PIECE_BYTES) {
                long piece = start / PIECE_BYTES;
                ofFiles.add(
                        batch -> file.read(fields, statistics, group -> group.offset() / PIECE_BYTES == piece, batch));
            }
        }
        pieces.addAll(ofFiles);
        for (int share = 1; share < replaced.shares(); share++) {
            int next = share;
            pieces.add(batch -> {
                replaced.load(next);
                return new BareRows(0, batch);
            });
            pieces.addAll(ofFiles);
        }
    }
}
