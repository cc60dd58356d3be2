package io.frazil.kafka.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.SentRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/**
 * Copies of records, end to end in one buffer, in case they are rejected after they have been decoded.
 *
 * <p>A copy is the key, the value and the metadata. The metadata, which dead letters store, is a version, the timestamp,
 * and the name and value of each header. A run of bytes is a varint, 1 plus its length or else 0 for null, then the bytes.
 */
final class RecordCopies {
    private static final int VERSION = 1;

    private final Bytes copies = new Bytes();
    private int[] ends = new int[16];
    private int count;

    static SentRecord of(BatchRecords record) {
        RecordCopies one = new RecordCopies();
        one.add(record);
        return one.get(0);
    }

    /** A batch that has just one whole record. */
    static BatchHeader batchOf(long offset, SentRecord sent) {
        ByteReader metadata = new ByteReader().reset(Bytes.copyOf(requireNonNull(sent.metadata())));
        if (metadata.readByte() != VERSION) {
            throw new SqlException(SqlState.DATA_CORRUPTED, "a dead letter is stored in an unknown form");
        }
        long timestamp = Math.max(-1, metadata.readSignedVarint());
        List<Header> headers = new ArrayList<>();
        while (metadata.hasRemaining()) {
            byte[] name = requireNonNullElse(read(metadata), new byte[0]);
            headers.add(new RecordHeader(new String(name, UTF_8), read(metadata)));
        }
        SimpleRecord record = new SimpleRecord(timestamp, sent.key(), sent.value(), headers.toArray(Header[]::new));
        return new BatchHeader(
                MemoryRecords.withRecords(offset, Compression.NONE, record).buffer());
    }

    void add(BatchRecords record) {
        append(record, record.keyStart(), record.keyLength());
        append(record, record.valueStart(), record.valueLength());
        copies.appendByte(VERSION).appendSignedVarint(record.timestamp());
        record.rewindHeaders();
        while (record.nextHeader()) {
            append(record, record.headerKeyStart(), record.headerKeyLength());
            append(record, record.headerValueStart(), record.headerValueLength());
        }
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
        }
        ends[count++] = copies.length();
    }

    SentRecord get(int index) {
        int start = index == 0 ? 0 : ends[index - 1];
        ByteReader copy = new ByteReader().reset(copies.array(), start, ends[index] - start);
        return new SentRecord(read(copy), read(copy), Arrays.copyOfRange(copy.array(), copy.position(), ends[index]));
    }

    void clear() {
        copies.clear();
        count = 0;
    }

    private void append(BatchRecords record, int start, int length) {
        copies.appendVarint(Math.max(0, length + 1));
        if (length > 0) {
            copies.append(record.array(), start, length);
        }
    }

    private static byte @Nullable [] read(ByteReader in) {
        int length = (int) in.readVarint() - 1;
        if (length < 0) {
            return null;
        }
        int start = in.skip(length);
        return Arrays.copyOfRange(in.array(), start, start + length);
    }
}
