package io.frazil.iceberg.parquet;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.log.spool.Chunk;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;

/** Writes rows, which have been fitted to their stored types, to new data files of a table. Serves one thread. */
public final class DataFileWriter implements AutoCloseable {
    private static final long PARTITION_MEMORY_BYTES = 32L << 20;

    private final NewFiles files;
    private final RowWriter rows;
    private final ByteReader[] row;
    private final Bytes noLabel = new Bytes();
    private Bytes[] encoded = {};

    /** Hears where each row has been put, which in a partitioned table is some time after it was given. */
    @FunctionalInterface
    public interface Placements {
        Placements IGNORED = (label, location, position) -> {};

        /** The label is borrowed. */
        void placed(Bytes label, String location, long position);
    }

    private DataFileWriter(NewFiles files, RowWriter rows, StoredColumns columns) {
        this.files = files;
        this.rows = rows;
        row = new ByteReader[columns.types().size()];
    }

    /** A writer that puts each row in its partition, by the table's present spec. */
    public static DataFileWriter of(Table table, StoredColumns columns, Placements placements) {
        return of(table, columns, placements, PARTITION_MEMORY_BYTES);
    }

    /** As {@link #of}, with another limit on the memory of the rows that wait for their partitions' files. */
    public static DataFileWriter of(Table table, StoredColumns columns, Placements placements, long memoryBytes) {
        NewFiles files = new NewFiles(table, columns, placements);
        PartitionSpec spec = table.spec();
        RowWriter rows = spec.fields().isEmpty()
                ? new FileSeries(files, spec, null)
                : new PartitionedRows(files, spec, columns, memoryBytes);
        return new DataFileWriter(files, rows, columns);
    }

    /** A writer of rows that all belong to the partition of {@code sibling}. */
    public static DataFileWriter beside(DataFile sibling, Table table, StoredColumns columns) {
        NewFiles files = new NewFiles(table, columns, Placements.IGNORED);
        PartitionSpec spec = requireNonNull(table.specs().get(sibling.specId()));
        return new DataFileWriter(files, new FileSeries(files, spec, sibling.partition()), columns);
    }

    public void write(Chunk chunk) {
        Arrays.setAll(row, chunk::column);
        for (int i = 0; i < chunk.rows(); i++) {
            rows.write(row, noLabel);
        }
    }

    /** Writes the rows of a batch that are {@code wanted}, once each. */
    public void write(Batch batch, IntPredicate wanted) {
        if (encoded.length == 0) {
            encoded = new Bytes[row.length];
            Arrays.setAll(encoded, i -> new Bytes());
        }
        Arrays.stream(encoded).forEach(Bytes::clear);
        int count = 0;
        for (int at = 0; at < batch.size(); at++) {
            if (wanted.test(at)) {
                count++;
                for (int i = 0; i < encoded.length; i++) {
                    RowForm.write(batch.column(i), at, encoded[i]);
                }
            }
        }
        Arrays.setAll(row, i -> new ByteReader().reset(encoded[i]));
        for (int i = 0; i < count; i++) {
            rows.write(row, noLabel);
        }
    }

    /** Writes the row that each column's own reader is at, in row form. Its label comes back with its place. */
    public void write(ByteReader[] columns, Bytes label) {
        rows.write(columns, label);
    }

    /** Closes the last files, and gives them all. */
    public List<DataFile> finish() {
        rows.finish();
        return files.all();
    }

    @Override
    public void close() {
        rows.abandon();
    }
}
