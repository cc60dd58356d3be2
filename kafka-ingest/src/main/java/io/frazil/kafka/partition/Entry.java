package io.frazil.kafka.partition;

import io.frazil.core.bytes.ByteReader;
import io.frazil.kafka.record.BatchHeader;
import java.nio.ByteBuffer;

/**
 * What a partition holds for a range of offsets. Each entry starts where the one before it ends.
 *
 * @param plainBytes the size of the batch once decompressed
 * @param batch the record batch, from index 0 to its limit, if the kind is {@link Kind#RECORDS}. Otherwise it is
 *     empty or, in the copy of an outside topic, may hold a leader epoch
 */
public record Entry(Kind kind, long firstOffset, long endOffset, long maxTimestamp, int plainBytes, ByteBuffer batch) {
    private static final int PREFIX_BYTES = 1 + 3 * Long.BYTES + Integer.BYTES;

    public enum Kind {
        RECORDS('R'),
        /** Offsets that have no record to read: transaction markers, and what was aborted or compacted away. */
        EMPTY('E'),
        /** Offsets whose records an outside broker removed before they were read. */
        LOST('L');

        private final char code;

        Kind(char code) {
            this.code = code;
        }

        private static Kind ofCode(int code) {
            for (Kind kind : values()) {
                if (kind.code == code) {
                    return kind;
                }
            }
            throw new IllegalArgumentException("unknown kind of partition entry " + code);
        }
    }

    public static Entry withoutRecords(Kind kind, long firstOffset, long endOffset) {
        return new Entry(kind, firstOffset, endOffset, -1, 0, ByteBuffer.allocate(0));
    }

    public BatchHeader header() {
        return new BatchHeader(batch);
    }

    /** This entry without the offsets from {@code end} on. Its batch may still hold records for them. */
    public Entry endingBy(long end) {
        return new Entry(kind, firstOffset, Math.min(endOffset, end), maxTimestamp, plainBytes, batch);
    }

    /** Says what a {@link Kind#LOST} entry means, for users. */
    public String describeLoss() {
        return "offsets " + firstOffset + " to " + (endOffset - 1)
                + " were removed by the broker before they were read";
    }

    /** Reads a log record, whose array the entry borrows. */
    static Entry read(ByteReader in) {
        return new Entry(
                Kind.ofCode(in.readByte()),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readInt(),
                ByteBuffer.wrap(in.array(), in.position(), in.remaining()).slice());
    }

    /** What comes before the batch in the entry's log record. */
    ByteBuffer prefix() {
        return ByteBuffer.allocate(PREFIX_BYTES)
                .put((byte) kind.code)
                .putLong(firstOffset)
                .putLong(endOffset)
                .putLong(maxTimestamp)
                .putInt(plainBytes)
                .flip();
    }
}
