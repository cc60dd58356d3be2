package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.iceberg.parquet.DataFileCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.jspecify.annotations.Nullable;

/** Scans snapshots of a sink's table. It keeps the file list of the last one, which most queries share. Thread-safe. */
final class HistoryReader {
    private final SinkTable table;
    private @Nullable Listing last;

    /** The data files of a snapshot, oldest first. */
    private record Listing(long snapshotId, Schema schema, List<InputFile> files) {}

    HistoryReader(SinkTable table) {
        this.table = table;
    }

    /** Reads some of the sink's columns into {@code batch}. The lake is first touched when a batch is asked for. */
    BatchCursor scan(long snapshotId, int[] columns, Batch batch) {
        return new Cursor(snapshotId, columns, batch);
    }

    private synchronized Listing list(long snapshotId) {
        if (last == null || last.snapshotId() != snapshotId) {
            last = load(snapshotId);
        }
        return last;
    }

    private Listing load(long snapshotId) {
        TableOperations operations = table.open(location -> {});
        TableMetadata metadata = operations.current();
        if (metadata.snapshot(snapshotId) == null) {
            throw table.conflict("no longer has snapshot " + snapshotId + ", which this query reads");
        }
        List<DataFile> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = table.api(operations)
                .newScan()
                .useSnapshot(snapshotId)
                .planWith(MoreExecutors.newDirectExecutorService())
                .planFiles()) {
            tasks.forEach(task -> files.add(task.file()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.sort(Comparator.comparing(DataFile::dataSequenceNumber));
        return new Listing(
                snapshotId,
                table.schema(metadata),
                files.stream().map(operations.io()::newInputFile).toList());
    }

    private final class Cursor implements BatchCursor {
        private final long snapshotId;
        private final int[] columns;
        private final Batch batch;
        private @Nullable Iterator<BatchCursor> files;
        private @Nullable BatchCursor file;

        Cursor(long snapshotId, int[] columns, Batch batch) {
            this.snapshotId = snapshotId;
            this.columns = columns;
            this.batch = batch;
        }

        @Override
        public @Nullable Batch next() {
            try {
                if (files == null) {
                    files = openLazily(list(snapshotId));
                }
                while (file == null || file.next() == null) {
                    close();
                    if (!files.hasNext()) {
                        return null;
                    }
                    file = files.next();
                }
                return batch;
            } catch (OutOfMemoryException e) {
                throw e;
            } catch (RuntimeException e) {
                throw SinkTable.explain("read", table.definition(), e);
            }
        }

        @Override
        public void close() {
            if (file != null) {
                file.close();
                file = null;
            }
        }

        private Iterator<BatchCursor> openLazily(Listing listing) {
            Schema projection = new Schema(Arrays.stream(columns)
                    .mapToObj(listing.schema().columns()::get)
                    .toList());
            return listing.files().stream()
                    .<BatchCursor>map(input -> new DataFileCursor(input, projection, batch))
                    .iterator();
        }
    }
}
