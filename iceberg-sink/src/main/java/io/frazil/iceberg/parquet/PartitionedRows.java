package io.frazil.iceberg.parquet;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.partition.RowPartitioner;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.log.spool.ByteDictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.PartitionSpec;

/**
 * Rows of any number of partitions, written with bounded memory and a bounded number of open files.
 *
 * <p>Rows wait in memory by partition. If they all fit, each partition gets one file, and one is open at a time.
 * Otherwise they are written in rounds. Between rounds some files stay open, for as long as each round brings them rows.
 */
final class PartitionedRows implements RowWriter {
    private static final int MAX_OPEN_FILES = 32;

    /** Iceberg holds what it knows of each new file in memory until the commit. */
    private static final int MAX_PARTITIONS = 100_000;

    private static final int ROW_GROUP_BYTES = 4 << 20;
    private static final int PARTITION_OVERHEAD_BYTES = 256;

    private final NewFiles files;
    private final PartitionSpec spec;
    private final RowPartitioner partitioner;
    private final long memoryLimit;
    private final ByteDictionary keys = new ByteDictionary();

    /** By the number of their key. */
    private final List<Partition> partitions = new ArrayList<>();

    private final ByteReader waitingRows = new ByteReader();
    private final ByteReader[] waitingRow;
    private final Bytes waitingLabel = new Bytes();
    private long waitingBytes;

    private static final class Partition {
        final FileSeries files;

        /** Each row's label, with its length, and then its values. */
        Bytes waiting = new Bytes();

        boolean staysOpen;

        Partition(FileSeries files) {
            this.files = files;
        }
    }

    PartitionedRows(NewFiles files, PartitionSpec spec, StoredColumns columns, long memoryLimit) {
        this.files = files;
        this.spec = spec;
        this.memoryLimit = memoryLimit;
        partitioner = new RowPartitioner(spec, columns);
        waitingRow = new ByteReader[columns.types().size()];
        Arrays.fill(waitingRow, waitingRows);
        files.limitRowGroups(ROW_GROUP_BYTES);
    }

    @Override
    public void write(ByteReader[] row, Bytes label) {
        int number = keys.add(partitioner.keyOf(row));
        if (number == MAX_PARTITIONS) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "one commit to the Iceberg table would write to more than " + MAX_PARTITIONS
                                    + " partitions")
                    .withHint("Partition it more coarsely, as with bucket() or day().");
        }
        if (number == partitions.size()) {
            partitions.add(new Partition(new FileSeries(files, spec, partitioner.partition())));
            waitingBytes += PARTITION_OVERHEAD_BYTES;
        }
        Bytes waiting = partitions.get(number).waiting;
        int before = waiting.length();
        waiting.appendVarint(label.length()).append(label);
        for (ByteReader values : row) {
            copyValue(values, waiting);
        }
        waitingBytes += waiting.length() - before;
        if (waitingBytes > memoryLimit) {
            writeRound();
        }
    }

    @Override
    public void finish() {
        for (Partition partition : partitions) {
            writeWaiting(partition);
            partition.files.finish();
        }
    }

    @Override
    public void abandon() {
        partitions.forEach(partition -> partition.files.abandon());
    }

    private void writeRound() {
        int open = 0;
        for (Partition partition : partitions) {
            if (partition.staysOpen && partition.waiting.isEmpty()) {
                partition.files.finish();
                partition.staysOpen = false;
            }
            open += partition.staysOpen ? 1 : 0;
        }
        for (Partition partition : partitions) {
            if (!partition.staysOpen && !partition.waiting.isEmpty() && open < MAX_OPEN_FILES - 1) {
                partition.staysOpen = true;
                open++;
            }
            writeWaiting(partition);
            if (!partition.staysOpen) {
                partition.files.finish();
            }
        }
        waitingBytes = 0;
    }

    private void writeWaiting(Partition partition) {
        if (partition.waiting.isEmpty()) {
            return;
        }
        waitingRows.reset(partition.waiting);
        partition.waiting = new Bytes();
        while (waitingRows.hasRemaining()) {
            int length = (int) waitingRows.readVarint();
            partition.files.write(waitingRow, waitingLabel.set(waitingRows.array(), waitingRows.skip(length), length));
        }
    }

    private static void copyValue(ByteReader values, Bytes target) {
        int start = values.position();
        RowForm.skip(values);
        if (values.position() == start) {
            target.appendByte(0); // the row is older than the column
        } else {
            target.append(values.array(), start, values.position() - start);
        }
    }
}
