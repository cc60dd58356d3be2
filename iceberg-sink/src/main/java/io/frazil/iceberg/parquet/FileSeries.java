package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.io.DataWriter;
import org.jspecify.annotations.Nullable;

/** The new files of one partition. One is open at a time, and another begins when it has the table's target size. */
final class FileSeries implements RowWriter {
    private static final int ROWS_BETWEEN_SIZE_CHECKS = 256;

    private final NewFiles files;
    private final PartitionSpec spec;
    private final @Nullable StructLike partition;
    private @Nullable DataWriter<ByteReader[]> open;
    private String location = "";
    private long position;

    FileSeries(NewFiles files, PartitionSpec spec, @Nullable StructLike partition) {
        this.files = files;
        this.spec = spec;
        this.partition = partition;
    }

    @Override
    public void write(ByteReader[] row, Bytes label) {
        DataWriter<ByteReader[]> file = open;
        if (file == null) {
            location = files.newLocation();
            position = 0;
            file = files.open(location, spec, partition);
            open = file;
        }
        file.write(row);
        files.placed(label, location, position++);
        if (position % ROWS_BETWEEN_SIZE_CHECKS == 0 && file.length() >= files.targetBytes()) {
            finish();
        }
    }

    /** More rows may follow, and begin another file. */
    @Override
    public void finish() {
        DataWriter<ByteReader[]> file = open;
        open = null;
        if (file != null) {
            try {
                file.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            files.add(file.toDataFile());
        }
    }

    @Override
    public void abandon() {
        finish();
    }
}
