package io.frazil.log;

import io.frazil.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The header before each record, four integers: the record's length; how many bytes before it were not yet durable;
 * the record's checksum; and a checksum of those three and the position, so that a frame is valid in one place only.
 *
 * <p>A <em>seal</em> is a header without a record, which vouches for the records before it until the next replaces it.
 */
final class Frame {
    static final int HEADER_BYTES = 16;

    private static final int UNSYNCED = 4;
    private static final int RECORD_CHECKSUM = 8;
    private static final int HEADER_CHECKSUM = 12;

    private static final int SEAL_LENGTH = -1;

    private Frame() {}

    static byte[] seal(long position, long durableEnd) {
        return header(position, durableEnd, SEAL_LENGTH, new ByteBuffer[0]);
    }

    static byte[] header(long position, long durableEnd, int length, ByteBuffer[] parts) {
        CRC32C checksum = new CRC32C();
        for (ByteBuffer part : parts) {
            checksum.update(part.duplicate());
        }
        byte[] header = new byte[HEADER_BYTES];
        Bytes.putInt(header, 0, length);
        Bytes.putInt(header, UNSYNCED, (int) Math.min(position - durableEnd, Integer.MAX_VALUE));
        Bytes.putInt(header, RECORD_CHECKSUM, (int) checksum.getValue());
        Bytes.putInt(header, HEADER_CHECKSUM, headerChecksum(header, 0, position));
        return header;
    }

    static boolean isHeader(byte[] array, int at, long position) {
        // Of the many places in the zeros after a log's end, one might have the right checksum.
        return (Bytes.longAt(array, at) | Bytes.longAt(array, at + RECORD_CHECKSUM)) != 0
                && length(array, at) >= SEAL_LENGTH
                && Bytes.intAt(array, at + HEADER_CHECKSUM) == headerChecksum(array, at, position);
    }

    /** The length of the record, which is negative for a seal. */
    static int length(byte[] array, int at) {
        return Bytes.intAt(array, at);
    }

    /** A position up to which the log was durable when this frame was written. */
    static long durableEnd(byte[] array, int at, long position) {
        int unsynced = Bytes.intAt(array, at + UNSYNCED);
        return unsynced == Integer.MAX_VALUE ? 0 : position - unsynced;
    }

    static boolean isRecordIntact(byte[] array, int at) {
        CRC32C checksum = new CRC32C();
        checksum.update(array, at + HEADER_BYTES, length(array, at));
        return Bytes.intAt(array, at + RECORD_CHECKSUM) == (int) checksum.getValue();
    }

    private static int headerChecksum(byte[] array, int at, long position) {
        CRC32C checksum = new CRC32C();
        checksum.update(array, at, HEADER_CHECKSUM);
        return (int) checksum.getValue() ^ Long.hashCode(position * 0x9e3779b97f4a7c15L);
    }
}
