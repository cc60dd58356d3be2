package io.frazil.log;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/**
 * An append-only sequence of checksummed records. A position is a byte count from the log's first record ever, which is
 * at 0; the valid ones are where a record starts, and the end.
 *
 * <p>Thread-safe. Appends go on during a {@link #sync}, and an appended record can be read at once, durable or not.
 */
public final class SegmentedLog implements AutoCloseable {
    /** The longest record. */
    public static final int MAX_RECORD_BYTES = Bytes.MAX_LENGTH;

    /** Up to this size, copying a record's parts together is cheaper than a write for each. */
    private static final int MAX_GATHERED = 16 << 10;

    /** The most zeros that are written ahead of the records. */
    private static final int MOST_ROOM_BYTES = 1 << 20;

    private final Storage storage;
    private final Path folder;
    private final long segmentBytes;
    private final long firstActiveStart;
    private final NavigableSet<Long> starts = new ConcurrentSkipListSet<>();

    /** Held to write. Whoever needs both locks takes this one first; changing the active segment needs both. */
    private final Object writeLock = new Object();

    private final Object syncLock = new Object();
    private Segment active;
    private Disk.File file;
    /** The position up to which the active segment has been filled with zeros, if that is after the end. */
    private long roomEnd;

    private boolean hasSynced;

    private volatile long end;
    private volatile long durableEnd;
    private volatile @Nullable SqlException unusable;

    SegmentedLog(Storage storage, Path folder, long segmentBytes) {
        this.storage = storage;
        this.folder = folder;
        this.segmentBytes = segmentBytes;
        storage.list(folder).forEach(name -> Segment.startOf(name).ifPresent(starts::add));
        if (starts.isEmpty()) {
            Segment.in(folder, 0).create(storage);
            starts.add(0L);
        } else {
            storage.syncFolder(folder);
        }
        active = Segment.in(folder, starts.last());
        firstActiveStart = active.start();
        cutAt(active.recover(storage.disk()));
    }

    /** The position of the oldest record that has not been trimmed. */
    public long start() {
        return starts.first();
    }

    /** The position at which the next record will be. */
    public long end() {
        return end;
    }

    /** The position before which every record is fsynced. */
    public long durableEnd() {
        return durableEnd;
    }

    /** Appends a record and returns the position after it. If this fails, the log is as it was. */
    public long append(Bytes record) {
        return append(ByteBuffer.wrap(record.array(), 0, record.length()));
    }

    /** Appends one record made of what remains in each of {@code parts}, and returns the position after it. */
    public long append(ByteBuffer... parts) {
        long length = 0;
        for (ByteBuffer part : parts) {
            length += part.remaining();
        }
        if (length > MAX_RECORD_BYTES) {
            throw new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "log record of " + length + " bytes is too long");
        }
        synchronized (writeLock) {
            checkUsable();
            if (end - active.start() >= segmentBytes) {
                roll();
            }
            long position = end;
            try {
                write(Frame.header(position, durableEnd, (int) length, parts), parts, (int) length);
            } catch (IOException e) {
                discardPartialRecord();
                throw Storage.failure("write", active.path(), e);
            }
            end = position + Frame.HEADER_BYTES + length;
            return end;
        }
    }

    /**
     * Makes all that has been appended durable, and returns {@link #durableEnd}. Callers that arrive during an fsync
     * share the next one.
     */
    public long sync() {
        long wanted = end;
        long covered;
        synchronized (syncLock) {
            checkUsable();
            covered = end;
            if (durableEnd >= Math.min(wanted, covered)) {
                return durableEnd;
            }
            try {
                storage.sync(file, active.path());
            } catch (SqlException e) {
                unusable = e;
                throw e;
            }
            durableEnd = covered;
            hasSynced = true;
        }
        synchronized (writeLock) {
            if (unusable == null) {
                seal();
            }
        }
        return covered;
    }

    /** Fsyncs and closes the active segment, unless it is empty, so that the log can be trimmed up to its end. */
    public void roll() {
        synchronized (writeLock) {
            synchronized (syncLock) {
                if (sync() > active.start()) {
                    Segment next = Segment.in(folder, end);
                    next.create(storage);
                    starts.add(next.start());
                    switchTo(next, end);
                }
            }
        }
    }

    /** A reader of the records from one position up to another. */
    public LogReader read(long from, long to) {
        return new LogReader(storage.disk()).seek(this, from, to);
    }

    /** Durably removes every record at or after {@code position}, and makes those before it durable. */
    public void truncate(long position) {
        synchronized (writeLock) {
            synchronized (syncLock) {
                checkUsable();
                if (position > end) {
                    throw Storage.damaged(active.path(), "the log ends at " + end + ", before position " + position);
                }
                Segment last = segmentAt(position);
                while (starts.last() > last.start()) {
                    storage.delete(Segment.in(folder, starts.last()).path());
                    starts.pollLast();
                }
                switchTo(last, position);
            }
        }
    }

    /** Removes the closed segments that lie wholly before {@code position}. */
    public void trim(long position) {
        synchronized (starts) {
            for (Long next = starts.higher(start()); next != null && next <= position; next = starts.higher(next)) {
                storage.delete(Segment.in(folder, start()).path());
                starts.pollFirst();
            }
        }
    }

    /** Closes the log. Records that have not been fsynced stay so. */
    @Override
    public void close() {
        synchronized (writeLock) {
            synchronized (syncLock) {
                closeActive(unusable == null && hasSynced && durableEnd == end);
            }
        }
    }

    /** Whether a segment has been active since the log was opened, so that its header is known to be right. */
    boolean hasWritten(Segment segment) {
        return segment.start() >= firstActiveStart;
    }

    Segment segmentAt(long position) {
        Long start = starts.floor(position);
        if (start == null) {
            throw Storage.damaged(folder, "the log starts at " + start() + ", after position " + position);
        }
        return Segment.in(folder, start);
    }

    long endOf(Segment segment) {
        long endBefore = end;
        Long next = starts.higher(segment.start());
        return next == null ? endBefore : next;
    }

    private void write(byte[] header, ByteBuffer[] parts, int length) throws IOException {
        long offset = active.fileOffset(end);
        if (end == durableEnd && length <= MAX_GATHERED && end + header.length + length > roomEnd) {
            makeRoom();
        }
        if (length <= MAX_GATHERED) {
            ByteBuffer whole = ByteBuffer.allocate(header.length + length).put(header);
            for (ByteBuffer part : parts) {
                whole.put(part.duplicate());
            }
            file.write(whole.flip(), offset);
            return;
        }
        file.write(ByteBuffer.wrap(header), offset);
        offset += header.length;
        for (ByteBuffer part : parts) {
            file.write(part.duplicate(), offset);
            offset += part.remaining();
        }
    }

    /**
     * An fsync that changes a file's size takes twice as long as one that does not. So a log whose records are fsynced a
     * few at a time writes them over zeros, of which it lays more ahead as it grows.
     */
    private void makeRoom() throws IOException {
        int bytes = (int) Math.min(MOST_ROOM_BYTES, (end - active.start()) / 4);
        if (bytes >= MAX_GATHERED) {
            file.write(ByteBuffer.allocate(bytes), active.fileOffset(end));
            roomEnd = end + bytes;
        }
    }

    private void discardPartialRecord() {
        roomEnd = end;
        try {
            file.truncate(active.fileOffset(end));
        } catch (IOException e) {
            unusable = storage.fatal("truncate", active.path(), e);
            return;
        }
        seal();
    }

    /**
     * Says after the last record how much is durable, so that damage to that record is not taken for a torn tail. The
     * seal is not fsynced, so it outlives the process at once, and the power once the system has written it.
     */
    private void seal() {
        if (durableEnd > active.start()) {
            try {
                file.write(ByteBuffer.wrap(Frame.seal(end, durableEnd)), active.fileOffset(end));
            } catch (IOException e) {
                // The records are durable without it, and whatever is wrong with the disk will fail the next append.
            }
        }
    }

    private void closeActive(boolean syncsSeal) {
        unusable = new SqlException(SqlState.ADMIN_SHUTDOWN, "log \"" + folder + "\" is closed");
        try (Disk.File closing = file) {
            if (roomEnd > end) {
                roomEnd = end;
                closing.truncate(active.fileOffset(end) + Frame.HEADER_BYTES);
            }
            if (syncsSeal) {
                closing.sync();
            }
        } catch (IOException e) {
            throw Storage.failure("close", active.path(), e);
        }
    }

    private void switchTo(Segment segment, long position) {
        closeActive(false);
        active = segment;
        cutAt(position);
        unusable = null;
    }

    /** Opens the active segment, which is to end durably at {@code position}. */
    private void cutAt(long position) {
        try {
            file = storage.disk().openToWrite(active.path());
            file.truncate(active.fileOffset(position));
        } catch (IOException e) {
            throw storage.fatal("open", active.path(), e);
        }
        storage.sync(file, active.path());
        end = position;
        durableEnd = position;
        roomEnd = position;
        seal();
    }

    private void checkUsable() {
        SqlException failure = unusable;
        if (failure != null) {
            throw failure;
        }
    }
}
