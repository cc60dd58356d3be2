package io.frazil.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Record batches as producers make them. */
public final class Batches {
    public static final int HEADER_BYTES = 61;

    private Batches() {}

    public static ByteBuffer of(String... values) {
        return of(Compression.NONE, records(values));
    }

    public static ByteBuffer of(Compression compression, SimpleRecord... records) {
        return MemoryRecords.withRecords(compression, records).buffer();
    }

    public static ByteBuffer idempotent(long producer, int epoch, int sequence, String... values) {
        return MemoryRecords.withIdempotentRecords(Compression.NONE, producer, (short) epoch, sequence, records(values))
                .buffer();
    }

    public static SimpleRecord[] records(String... values) {
        return Arrays.stream(values)
                .map(value -> new SimpleRecord(0, value == null ? null : value.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
    }

    /** Gives a batch that has been tampered with a right checksum again. */
    public static ByteBuffer resealed(ByteBuffer batch) {
        CRC32C checksum = new CRC32C();
        checksum.update(batch.slice(21, batch.limit() - 21));
        return batch.putInt(17, (int) checksum.getValue());
    }
}
