package io.frazil.log;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A buffer that slides forward over the frames of one segment at a time. */
final class FrameWindow {
    private static final int READ_AHEAD = 64 << 10;
    private static final int MAX_KEPT = 4 << 20;

    private byte[] array = {};
    private long start;
    private int length;

    byte[] array() {
        return array;
    }

    /** Where a loaded position is in {@link #array}. */
    int indexOf(long position) {
        return (int) (position - start);
    }

    /** Forgets what is loaded, because the log may have been truncated since. */
    void clear() {
        length = 0;
        if (array.length > MAX_KEPT) {
            array = new byte[0];
        }
    }

    /** Loads the record at {@code position} and returns its length, or -1 if none is intact and ends by the limit. */
    int loadRecord(Disk.File file, Segment segment, long position, long limit) throws IOException {
        if (!loadHeader(file, segment, position, limit)) {
            return -1;
        }
        int recordLength = Frame.length(array, indexOf(position));
        return recordLength >= 0
                        && load(file, segment, position, (long) Frame.HEADER_BYTES + recordLength, limit)
                        && Frame.isRecordIntact(array, indexOf(position))
                ? recordLength
                : -1;
    }

    /** Loads the header at {@code position}, and says whether there is a valid one. */
    boolean loadHeader(Disk.File file, Segment segment, long position, long limit) throws IOException {
        return load(file, segment, position, Frame.HEADER_BYTES, limit)
                && Frame.isHeader(array, indexOf(position), position);
    }

    private boolean load(Disk.File file, Segment segment, long position, long count, long limit) throws IOException {
        if (count > limit - position) {
            return false;
        }
        boolean overlaps = position >= start && position <= start + length;
        int kept = overlaps ? length - indexOf(position) : 0;
        if (kept >= count) {
            return true;
        }
        int wanted = (int) Math.min(limit - position, Math.max(count + Frame.HEADER_BYTES, READ_AHEAD));
        byte[] target = wanted > array.length ? new byte[wanted + wanted / 4] : array;
        System.arraycopy(array, length - kept, target, 0, kept);
        array = target;
        start = position;
        length = kept;
        ByteBuffer space = ByteBuffer.wrap(array, kept, wanted - kept);
        file.read(space, segment.fileOffset(position + kept));
        length = space.position();
        return length >= count;
    }
}
