package io.frazil.log;

import io.frazil.core.bytes.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * One file of a log: a header (magic number, version, first position, checksum), then {@linkplain Frame frames}.
 *
 * @param start the position of its first record
 */
record Segment(Path path, long start) {
    private static final int MAGIC = 0x46525a4c;
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 20;
    private static final int COPIED_BYTES = 32 << 10;
    private static final String SUFFIX = ".log";

    static Segment in(Path folder, long start) {
        String digits = Long.toString(start);
        return new Segment(folder.resolve("0".repeat(19 - digits.length()) + digits + SUFFIX), start);
    }

    /** The first position of the segment with this file name, unless it is another kind of file. */
    static OptionalLong startOf(String name) {
        return name.matches("[0-8][0-9]{18}\\" + SUFFIX)
                ? OptionalLong.of(Long.parseLong(name.replace(SUFFIX, "")))
                : OptionalLong.empty();
    }

    long fileOffset(long position) {
        return HEADER_BYTES + position - start;
    }

    long position(long fileOffset) {
        return start + fileOffset - HEADER_BYTES;
    }

    /** Makes the file, which appears with its whole header or not at all. */
    void create(Storage storage) {
        storage.replace(path, ByteBuffer.wrap(header(VERSION)));
    }

    void checkHeader(Disk.File file) throws IOException {
        byte[] found = new byte[HEADER_BYTES];
        file.read(ByteBuffer.wrap(found), 0);
        int version = Bytes.intAt(found, Integer.BYTES);
        if (!Arrays.equals(found, header(version))) {
            throw Storage.damaged(path, "its header is wrong");
        }
        Storage.checkVersion(path, version, VERSION);
    }

    /**
     * Returns the position after the last intact record, provided that what follows it was never durable. The records
     * that are not known to be durable are written again: after a failed fsync, the system may keep them in its cache
     * and never try to write them, whatever a later fsync says.
     */
    long recover(Disk disk) {
        try (Disk.File file = disk.openToWrite(path)) {
            checkHeader(file);
            FrameWindow window = new FrameWindow();
            long limit = position(file.size());
            long end = start;
            long durable = start;
            for (int length; (length = window.loadRecord(file, this, end, limit)) >= 0; ) {
                durable = Math.max(durable, Frame.durableEnd(window.array(), window.indexOf(end), end));
                end += Frame.HEADER_BYTES + length;
            }
            for (long later = end; later < limit; later++) {
                if (window.loadHeader(file, this, later, limit)) {
                    durable = Math.max(durable, Frame.durableEnd(window.array(), window.indexOf(later), later));
                }
            }
            if (durable > end) {
                throw Storage.damaged(path, "no intact record is at byte " + fileOffset(end));
            }
            writeAgain(file, durable, end);
            return end;
        } catch (IOException e) {
            throw Storage.failure("recover", path, e);
        }
    }

    private void writeAgain(Disk.File file, long from, long to) throws IOException {
        ByteBuffer part = ByteBuffer.allocate((int) Math.min(to - from, COPIED_BYTES));
        for (long at = from; at < to; at += part.limit()) {
            file.read(part.clear().limit((int) Math.min(to - at, COPIED_BYTES)), fileOffset(at));
            file.write(part.rewind(), fileOffset(at));
        }
    }

    private byte[] header(int version) {
        Bytes header = new Bytes().appendInt(MAGIC).appendInt(version).appendLong(start);
        return header.appendInt(Storage.checksum(header.array(), header.length()))
                .toArray();
    }
}
