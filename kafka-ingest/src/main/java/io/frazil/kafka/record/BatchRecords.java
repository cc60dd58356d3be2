package io.frazil.kafka.record;

import io.frazil.core.bytes.ByteReader;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.ApiException;

/**
 * A reusable cursor over the records of a batch, for one thread. Keys, values and headers are ranges of {@link #array};
 * a length of -1 means null. A batch that is not well formed raises an {@link ApiException}.
 */
public final class BatchRecords {
    private static final byte[] NOTHING = {};
    private static final int MAX_VARINT_SHIFT = 63;

    private final Decompressor decompressor = new Decompressor();
    private final ByteReader body = new ByteReader();
    private byte[] array = NOTHING;
    private int position;
    private int recordStart;
    private int recordEnd;
    private int bodyEnd;
    private int recordsLeft;
    private long baseOffset;
    private long baseTimestamp;
    private boolean hasOneTimestamp;

    private long offset;
    private long timestamp;
    private int keyStart;
    private int keyLength;
    private int valueStart;
    private int valueLength;
    private int headersStart;

    private int headersLeft;
    private int headerKeyStart;
    private int headerKeyLength;
    private int headerValueStart;
    private int headerValueLength;

    /** Goes to before the first record of a batch, which must not change while it is being read. */
    public void open(BatchHeader header) {
        clear();
        decompressor.open(header.codec(), header.body(), body);
        array = body.array();
        recordEnd = body.position();
        bodyEnd = recordEnd + body.remaining();
        recordsLeft = header.count();
        baseOffset = header.baseOffset();
        baseTimestamp = header.baseTimestamp();
        hasOneTimestamp = header.hasOneTimestamp();
    }

    /** Drops the rest of the batch. */
    public void clear() {
        recordsLeft = 0;
        array = NOTHING;
        body.reset(NOTHING, 0, 0);
        decompressor.shrink();
    }

    /** Reads a producer's whole batch, to be sure that every consumer can, and returns its greatest timestamp. */
    public long validate(BatchHeader header) {
        open(header);
        long greatest = -1;
        for (long expected = baseOffset; next(); expected++) {
            rewindHeaders();
            while (headersLeft > 0) {
                nextHeader();
            }
            require(offset == expected && position == recordEnd);
            greatest = Math.max(greatest, timestamp);
        }
        require(recordEnd == bodyEnd);
        return greatest;
    }

    /** The size of the open batch once decompressed. */
    public int plainBytes() {
        return BatchHeader.BYTES + body.remaining();
    }

    public boolean next() {
        if (recordsLeft <= 0) {
            return false;
        }
        recordsLeft--;
        recordStart = recordEnd;
        position = recordEnd;
        recordEnd = bodyEnd;
        int length = readLength();
        require(length > 0);
        recordEnd = position + length;
        position++; // The record's attributes, none of which is defined.
        long timestampDelta = readVarint();
        timestamp = hasOneTimestamp ? baseTimestamp : baseTimestamp + timestampDelta;
        offset = baseOffset + readVarint();
        keyLength = readLength();
        keyStart = skip(keyLength);
        valueLength = readLength();
        valueStart = skip(valueLength);
        headersStart = position;
        return true;
    }

    /** Where the current record is in its batch. */
    public int place() {
        return recordStart;
    }

    /** Another cursor, which has only the record at an earlier {@link #place} of the open batch. */
    public BatchRecords at(int place) {
        BatchRecords other = new BatchRecords();
        other.array = array;
        other.recordEnd = place;
        other.bodyEnd = bodyEnd;
        other.recordsLeft = 1;
        other.baseOffset = baseOffset;
        other.baseTimestamp = baseTimestamp;
        other.hasOneTimestamp = hasOneTimestamp;
        other.next();
        return other;
    }

    public byte[] array() {
        return array;
    }

    public long offset() {
        return offset;
    }

    /** Milliseconds since 1970, or -1 if the record has no time. */
    public long timestamp() {
        return timestamp;
    }

    /** The size of the current record, with its key and headers. */
    public int recordBytes() {
        return recordEnd - keyStart;
    }

    public int keyStart() {
        return keyStart;
    }

    public int keyLength() {
        return keyLength;
    }

    public int valueStart() {
        return valueStart;
    }

    public int valueLength() {
        return valueLength;
    }

    /** Goes to before the current record's first header. */
    public void rewindHeaders() {
        position = headersStart;
        headersLeft = readLength();
        require(headersLeft >= 0);
    }

    public boolean nextHeader() {
        if (headersLeft == 0) {
            return false;
        }
        headersLeft--;
        headerKeyLength = readLength();
        require(headerKeyLength >= 0);
        headerKeyStart = skip(headerKeyLength);
        headerValueLength = readLength();
        headerValueStart = skip(headerValueLength);
        return true;
    }

    public int headerKeyStart() {
        return headerKeyStart;
    }

    public int headerKeyLength() {
        return headerKeyLength;
    }

    public int headerValueStart() {
        return headerValueStart;
    }

    public int headerValueLength() {
        return headerValueLength;
    }

    private int skip(int length) {
        int start = position;
        position += Math.max(length, 0);
        return start;
    }

    private int readLength() {
        long length = readVarint();
        require(length >= -1 && length <= recordEnd - position);
        return (int) length;
    }

    private long readVarint() {
        int first = readByte();
        long zigzag = first >= 0 ? first : readRestOfVarint(first);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Most numbers have one byte or two, which are read without entering the loop. */
    private long readRestOfVarint(int first) {
        int next = readByte();
        long value = (first & 0x7f) | ((next & 0x7f) << 7);
        for (int shift = 14; next < 0; shift += 7) {
            require(shift <= MAX_VARINT_SHIFT);
            next = readByte();
            value |= (long) (next & 0x7f) << shift;
        }
        return value;
    }

    private int readByte() {
        require(position < recordEnd);
        return array[position++];
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new InvalidRecordException("the lengths or offsets of the batch's records are wrong");
        }
    }
}
