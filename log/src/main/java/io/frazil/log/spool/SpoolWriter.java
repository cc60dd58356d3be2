package io.frazil.log.spool;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.Arrays;
import java.util.List;

/** Gathers rows into chunks and appends them to a spool. Serves one thread at a time. */
public final class SpoolWriter {
    private static final int FULL_ROWS = 4096;
    private static final int FULL_BYTES = 256 << 10;

    private final Spool spool;
    private final boolean[] words;
    private final Bytes[] columns;
    private Bytes record = new Bytes();
    private int rows;
    private long bytes;
    private long epochRows;

    public SpoolWriter(Spool spool, List<SqlType> types) {
        this.spool = spool;
        words = new boolean[types.size()];
        columns = new Bytes[types.size()];
        for (int i = 0; i < words.length; i++) {
            words[i] = types.get(i).isWord();
            columns[i] = new Bytes();
        }
    }

    public void add(Cell[] row) {
        // A full chunk waits for one more row, so that the chunk that ends an epoch is never empty.
        if (rows == FULL_ROWS || bytes >= FULL_BYTES) {
            writeChunk(Chunk.MID_EPOCH);
        }
        long total = 0;
        for (int i = 0; i < columns.length; i++) {
            RowForm.write(row[i], words[i], columns[i]);
            total += columns[i].length();
        }
        bytes = total;
        rows++;
    }

    /** Writes what is left of an epoch, and returns how many rows the epoch had. */
    public long endEpoch(long epoch) {
        if (rows > 0) {
            writeChunk(epoch);
        }
        long total = epochRows;
        epochRows = 0;
        return total;
    }

    private void writeChunk(long endedEpoch) {
        Chunk.write(rows, endedEpoch, columns, record.clear());
        spool.append(record);
        if (bytes > 4L * FULL_BYTES) {
            record = new Bytes();
            Arrays.setAll(columns, i -> new Bytes());
        }
        for (Bytes column : columns) {
            column.clear();
        }
        epochRows += rows;
        rows = 0;
        bytes = 0;
    }
}
