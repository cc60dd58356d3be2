package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.protocol.types.BoundField;
import org.apache.kafka.common.protocol.types.CompactArrayOf;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.TaggedFields;
import org.apache.kafka.common.protocol.types.Type;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/** Kafka requests of the right shape, filled from the protocol's schemas with values that are likely or extreme. */
record RandomRequests(Damage damage, String topic, Uuid topicId) {
    private static final List<Long> NUMBERS = List.of(
            0L,
            0L,
            0L,
            0L,
            1L,
            1L,
            -1L,
            -1L,
            2L,
            -2L,
            10_000L,
            (long) Integer.MAX_VALUE,
            Long.MAX_VALUE,
            1L << 31,
            Long.MIN_VALUE);
    private static final List<String> WORDS = List.of(
            "",
            "team",
            "consumer",
            "range",
            "retention.ms",
            "segment.bytes",
            "archive",
            "1",
            "-5",
            "../é",
            "PLAIN",
            "x".repeat(300));
    private static final List<String> CODECS = List.of("none", "gzip", "snappy", "lz4", "zstd");
    private static final int CHECKSUM = 17;
    private static final int CHECKED = 21;

    /** Without its length. */
    byte[] next(ApiKeys key, short version) {
        ByteBuffer out = ByteBuffer.allocate(1 << 16);
        RequestHeader header = new RequestHeader(key, version, "test", 1);
        out.put(MessageUtil.toByteBufferAccessor(header.data(), header.headerVersion())
                .buffer());
        write(key.messageType.requestSchemas()[version], "", out);
        return Arrays.copyOf(out.array(), out.position());
    }

    private void write(Type type, String name, ByteBuffer out) {
        if (type instanceof Schema schema) {
            for (BoundField field : schema.fields()) {
                write(field.def.type, field.def.name, out);
            }
        } else if (type instanceof TaggedFields) {
            out.put((byte) 0);
        } else if (type.isArray()) {
            int count = type.isNullable() && damage.oneIn(3) ? -1 : damage.pick(List.of(0, 1, 1, 1, 2));
            if (type instanceof CompactArrayOf) {
                out.put((byte) (count + 1));
            } else {
                out.putInt(count);
            }
            for (int i = 0; i < count; i++) {
                write(type.arrayElementType().orElseThrow(), name, out);
            }
        } else {
            type.write(out, type.isNullable() && damage.oneIn(isRecords(type) ? 10 : 2) ? null : value(type, name));
        }
    }

    private Object value(Type type, String name) {
        long number = damage.pick(NUMBERS);
        return switch (type.toString().replaceAll("COMPACT_|NULLABLE_", "")) {
            case "BOOLEAN" -> damage.oneIn(2);
            case "INT8" -> (byte) (name.equals("resource_type") && damage.oneIn(2) ? 2 : number);
            case "INT16" -> (short) number;
            case "INT32" -> (int) (name.equals("session_timeout_ms") && damage.oneIn(2) ? 10_000 : number);
            case "INT64" -> number;
            case "UUID" -> damage.pick(List.of(topicId, topicId, Uuid.ZERO_UUID, Uuid.ONE_UUID));
            case "STRING" -> name.matches(".*(name|topic).*") && !damage.oneIn(3) ? topic : damage.pick(WORDS);
            case "BYTES" -> ByteBuffer.wrap(damage.of(new byte[12]));
            case "RECORDS" -> records();
            default -> throw new IllegalArgumentException("no values of " + type);
        };
    }

    private static boolean isRecords(Type type) {
        return type.toString().endsWith("RECORDS");
    }

    /** A damaged batch gets a right checksum, or nothing would look further. */
    private MemoryRecords records() {
        SimpleRecord[] records = Stream.of("{\"id\": 1}", "{\"id\": 2}")
                .map(value -> new SimpleRecord(0, value.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
        byte[] whole = Utils.toArray(
                MemoryRecords.withRecords(Compression.of(damage.pick(CODECS)).build(), records)
                        .buffer());
        ByteBuffer batch = ByteBuffer.wrap(damage.oneIn(4) ? whole : damage.of(whole));
        if (batch.limit() > CHECKED) {
            CRC32C checksum = new CRC32C();
            checksum.update(batch.array(), CHECKED, batch.limit() - CHECKED);
            batch.putInt(CHECKSUM, (int) checksum.getValue());
        }
        return MemoryRecords.readableRecords(batch);
    }
}
