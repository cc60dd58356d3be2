package io.frazil.log;

import io.frazil.core.bytes.ByteReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records between two positions, checking each. It serves one thread, and any number may read a log while it
 * is appended to. The log's owner must not trim or truncate what a reader has yet to read.
 */
public final class LogReader implements AutoCloseable {
    private final Disk disk;
    private final FrameWindow window = new FrameWindow();
    private final ByteReader record = new ByteReader();
    private @Nullable SegmentedLog log;
    private @Nullable OpenSegment open;
    private long position;
    private long next;
    private long limit;

    LogReader(Disk disk) {
        this.disk = disk;
    }

    /** Points this reader, with the buffer that it has, at a range of any log on the same storage. */
    public LogReader seek(SegmentedLog newLog, long from, long to) {
        close();
        log = newLog;
        position = from;
        next = from;
        limit = to;
        return this;
    }

    /** Moves to the next record, or returns false after the last. */
    public boolean next() {
        if (next >= limit || log == null) {
            return false;
        }
        OpenSegment current = open != null && next < open.limit ? open : openNext(log);
        Segment segment = current.segment;
        try {
            int length = window.loadRecord(current.file, segment, next, current.limit);
            if (length < 0) {
                throw Storage.damaged(segment.path(), "no intact record is at byte " + segment.fileOffset(next));
            }
            position = next;
            next += Frame.HEADER_BYTES + length;
            record.reset(window.array(), window.indexOf(position) + Frame.HEADER_BYTES, length);
            return true;
        } catch (IOException e) {
            throw Storage.failure("read", segment.path(), e);
        }
    }

    /** The content of the current record, valid until the reader moves. */
    public ByteReader record() {
        return record;
    }

    /** The position of the current record. */
    public long position() {
        return position;
    }

    /** The position after the current record. */
    public long nextPosition() {
        return next;
    }

    /** Releases the file. The reader can be used again after a {@link #seek}. */
    @Override
    public void close() {
        window.clear();
        OpenSegment closing = open;
        open = null;
        if (closing != null) {
            try {
                closing.file.close();
            } catch (IOException e) {
                throw Storage.failure("close", closing.segment.path(), e);
            }
        }
    }

    private OpenSegment openNext(SegmentedLog source) {
        close();
        Segment segment = source.segmentAt(next);
        try {
            open = new OpenSegment(segment, disk.openToRead(segment.path()), Math.min(limit, source.endOf(segment)));
            if (!source.hasWritten(segment)) {
                segment.checkHeader(open.file);
            }
            return open;
        } catch (IOException e) {
            throw Storage.failure("read", segment.path(), e);
        }
    }

    private record OpenSegment(Segment segment, Disk.File file, long limit) {}
}
