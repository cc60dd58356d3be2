package io.frazil.iceberg.upkeep;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.iceberg.parquet.FileNames;
import io.frazil.iceberg.scan.FileCursor;
import io.frazil.iceberg.scan.FileScanner;
import io.frazil.iceberg.schema.StoredColumns;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.jspecify.annotations.Nullable;

/** Copies the live rows of some files of one partition, in order, to new files, a batch at a time. Serves one thread. */
public final class FileMerge implements AutoCloseable {
    private final StoredColumns columns;
    private final Iterator<FileScanTask> sources;
    private final Function<FileScanTask, PositionDeleteIndex> leftOut;
    private final BufferAllocator allocator = new RootAllocator();
    private final Workspace workspace = new Workspace(allocator);
    private final Batch batch;
    private final FileScanner scanner;
    private final DataFileWriter writer;
    private @Nullable FileCursor cursor;
    private PositionDeleteIndex skipped = PositionDeleteIndex.empty();

    /** A merge that also drops the positions that {@code leftOut} gives for each source. */
    public FileMerge(
            Table table,
            StoredColumns columns,
            List<FileScanTask> sources,
            Function<FileScanTask, PositionDeleteIndex> leftOut) {
        this.columns = columns;
        this.sources = sources.iterator();
        this.leftOut = leftOut;
        batch = workspace.newBatch(columns.types());
        scanner = new FileScanner(table);
        writer = DataFileWriter.beside(sources.get(0).file(), table, columns);
    }

    /** Whether a file has nothing that a copy would lose, as it may once another engine has added or widened a column. */
    public static boolean canCopy(DataFile file, Table table, StoredColumns columns) {
        return FileNames.isOwn(file.location())
                || (file.format() == FileFormat.PARQUET && columns.covers(table.schema()));
    }

    /** Copies a batch, or returns false if none is left. */
    public boolean advance() {
        while (cursor == null || cursor.next() == null) {
            closeCursor();
            if (!sources.hasNext()) {
                return false;
            }
            FileScanTask source = sources.next();
            skipped = leftOut.apply(source);
            cursor = scanner.read(source, columns.schema().columns(), batch);
        }
        FileCursor rows = cursor;
        writer.write(batch, row -> skipped.isEmpty() || !skipped.isDeleted(rows.position(row)));
        return true;
    }

    /** The new files, of which there are none if no row was left. */
    public List<DataFile> finish() {
        return writer.finish();
    }

    @Override
    public void close() {
        try (allocator;
                workspace;
                scanner;
                writer) {
            closeCursor();
        }
    }

    private void closeCursor() {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }
}
