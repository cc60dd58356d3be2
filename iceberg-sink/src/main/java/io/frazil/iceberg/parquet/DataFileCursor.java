package io.frazil.iceberg.parquet;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.VectorizedReader;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Some columns of one data file. Only their pages are read, a row group at a time. */
public final class DataFileCursor implements BatchCursor {
    /** Rows are added in steps, so that a batch of large values is handed on before it has many. */
    private static final int STEP_ROWS = 64;

    private final Schema projection;
    private final Batch batch;
    private final ValueReader[] readers;
    private final CloseableIterable<Integer> rowGroups;
    private final Iterator<Integer> rowGroupSizes;
    private int rowsLeft;

    /** Borrows {@code batch} to fill. It has a column for each field of {@code projection}. */
    public DataFileCursor(InputFile file, Schema projection, Batch batch) {
        this.projection = projection;
        this.batch = batch;
        readers = new ValueReader[batch.width()];
        rowGroups = Parquet.read(file)
                .project(projection)
                .recordsPerBatch(Integer.MAX_VALUE)
                .createBatchedReaderFunc((MessageType schema) -> new RowGroupOpener(SchemaNode.root(schema)))
                .build();
        rowGroupSizes = rowGroups.iterator();
    }

    @Override
    public @Nullable Batch next() {
        if (rowsLeft == 0) {
            if (!rowGroupSizes.hasNext()) {
                return null;
            }
            rowsLeft = rowGroupSizes.next();
        }
        batch.clear();
        while (rowsLeft > 0 && !batch.isFull()) {
            appendRows(Math.min(rowsLeft, STEP_ROWS));
        }
        return batch;
    }

    @Override
    public void close() {
        try {
            rowGroups.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void appendRows(int rows) {
        for (int i = 0; i < readers.length; i++) {
            Column column = batch.column(i);
            for (int row = 0; row < rows; row++) {
                column.append(readers[i].next());
            }
        }
        for (int row = 0; row < rows; row++) {
            batch.endRow(1);
        }
        rowsLeft -= rows;
    }

    /** Takes each row group from Iceberg as one "batch": it points the readers at it, and gives its number of rows. */
    private final class RowGroupOpener implements VectorizedReader<Integer> {
        private final SchemaNode root;

        RowGroupOpener(SchemaNode root) {
            this.root = root;
        }

        @Override
        public void setRowGroupInfo(PageReadStore pages, Map<ColumnPath, ColumnChunkMetaData> metadata) {
            Arrays.setAll(
                    readers,
                    i -> ValueReader.of(
                            batch.column(i).type(), projection.columns().get(i), root, pages));
        }

        @Override
        public Integer read(Integer reuse, int rows) {
            return rows;
        }

        @Override
        public void setBatchSize(int rows) {}

        @Override
        public void close() {}
    }
}
