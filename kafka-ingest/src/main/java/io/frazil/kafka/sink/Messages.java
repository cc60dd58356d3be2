package io.frazil.kafka.sink;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.log.spool.Chunk;
import io.frazil.log.spool.ChunkReader;
import io.frazil.log.spool.Spool;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/** Some messages that have been read from the spool, as records without a time, and the place after them. */
record Messages(List<SimpleRecord> records, Place end) {
    /** A spooled row is a key and a value. */
    static final List<SqlType> TYPES = List.of(SqlType.BYTEA, SqlType.BYTEA);

    /** The most that a batch's header takes, together with what one record has besides its key and value. */
    static final int FRAMING_BYTES = 96;

    private static final int RECORD_FRAMING_BYTES = 32;

    /**
     * Reads from a place towards a boundary: at least one message, at most {@code mostCount}, and no more than fit in
     * a batch of {@code mostBytes}.
     */
    static Messages read(Spool spool, Place from, Boundary to, int mostCount, long mostBytes) {
        List<SimpleRecord> records = new ArrayList<>();
        Cell cell = new Cell();
        long bytes = FRAMING_BYTES;
        long position = from.position();
        int passed = from.passed();
        try (ChunkReader chunks = spool.read(position, to.position())) {
            for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
                for (int row = 0; row < chunk.rows(); row++) {
                    byte[] key = next(chunk.column(0), cell);
                    byte[] value = next(chunk.column(1), cell);
                    if (row < passed) {
                        continue;
                    }
                    bytes += RECORD_FRAMING_BYTES + length(key) + length(value);
                    if (records.size() == mostCount || (bytes > mostBytes && !records.isEmpty())) {
                        return new Messages(records, new Place(position, row, from.messages() + records.size()));
                    }
                    records.add(new SimpleRecord(key, value));
                }
                position = chunks.position();
                passed = 0;
            }
        }
        return new Messages(records, new Place(position, 0, from.messages() + records.size()));
    }

    private static byte @Nullable [] next(ByteReader column, Cell cell) {
        RowForm.read(column, false, cell);
        return cell.isNull() ? null : cell.bytes().toArray();
    }

    private static long length(byte @Nullable [] part) {
        return part == null ? 0 : part.length;
    }
}
