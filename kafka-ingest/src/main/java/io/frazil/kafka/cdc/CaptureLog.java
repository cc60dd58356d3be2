package io.frazil.kafka.cdc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.source.Change;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * The local log of a capture: a sequence of units, each a transaction or a part of a table's copy. Thread-safe.
 *
 * <p>A unit is one or more records. A record is a version, the origin's position after the unit (0 in all but the last),
 * and changes. A change is a table's identifier, the {@link Change}, and the length and bytes of its values. An offset
 * is a position in this log.
 */
public final class CaptureLog {
    private static final int VERSION = 1;
    private static final long SEGMENT_BYTES = 16 << 20;
    private static final int RECORD_BYTES = 256 << 10;

    /** No unit begins while this much waits to be applied. */
    private static final long MOST_BYTES_AHEAD = 64 << 20;

    private static final long WAIT_MILLIS = 20;

    /** By their stored codes. */
    private static final Change[] CHANGES = {Change.PUT, Change.DELETE, Change.OLD_KEY, Change.TRUNCATE};

    /** Takes logged changes. */
    public interface Visitor {
        /** Takes a change, at an offset that no other has. The values are valid for the call. */
        void change(long table, Change change, ByteReader values, long offset);

        /** Hears that a unit has ended before an offset, and the origin's position after it. */
        default void unitEnded(long offset, long position) {}
    }

    private record End(long offset, long position) {}

    private final Storage storage;
    private final Path folder;
    private final SegmentedLog log;
    private final Runnable onGrowth;
    private final Semaphore turn = new Semaphore(1, true);

    /** Ends of durable units at which an epoch may stop, from the last that has been applied. */
    private final NavigableSet<Long> stops = new ConcurrentSkipListSet<>();

    private volatile End committed = new End(0, 0);
    private volatile long applied;

    /** Opens the log, and cuts an unfinished unit from its end. */
    CaptureLog(Storage storage, Path folder, Runnable onGrowth) {
        this.storage = storage;
        this.folder = folder;
        this.onGrowth = onGrowth;
        log = storage.openLog(folder, SEGMENT_BYTES);
        stops.add(0L);
        read(log.start(), log.end(), new Visitor() {
            @Override
            public void change(long table, Change change, ByteReader values, long offset) {}

            @Override
            public void unitEnded(long offset, long position) {
                committed = new End(offset, position);
                if (offset - stops.last() >= RECORD_BYTES) {
                    stops.add(offset);
                }
            }
        });
        stops.add(committed.offset);
        log.truncate(committed.offset);
    }

    /** The origin's position after the last unit, durable or not; or 0 if there is none. */
    long position() {
        return committed.position;
    }

    /** The offset after the last unit, durable or not. */
    long end() {
        return committed.offset;
    }

    /** The offset after the last durable unit. */
    public long durableEnd() {
        return stops.last();
    }

    /** The end of a durable unit that is about {@code bytes} after an offset, or of the last. */
    public long endAfter(long from, long bytes) {
        Long stop = stops.ceiling(from + bytes);
        return stop == null ? durableEnd() : stop;
    }

    /** Says that all before an offset has been applied. */
    public void applied(long offset) {
        applied = offset;
        stops.headSet(Math.min(offset, durableEnd())).clear();
    }

    /** Gives a visitor the changes between two ends of units. */
    public void read(long from, long to, Visitor visitor) {
        ByteReader values = new ByteReader();
        try (LogReader reader = log.read(from, to)) {
            while (reader.next()) {
                ByteReader record = reader.record();
                int first = record.position();
                if (record.readByte() != VERSION) {
                    throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "log \"" + folder + "\" needs a later version of Frazil");
                }
                long position = record.readLong();
                while (record.hasRemaining()) {
                    long offset = reader.position() + record.position() - first;
                    long table = record.readSignedVarint();
                    Change change = CHANGES[record.readByte()];
                    int length = (int) record.readVarint();
                    visitor.change(table, change, values.reset(record.array(), record.skip(length), length), offset);
                }
                if (position != 0) {
                    visitor.unitEnded(reader.nextPosition(), position);
                }
            }
        }
    }

    /** Removes what it can before an offset. The end of the unit before it stays, as that may have the last position. */
    void trim(long offset) {
        log.trim(offset - 1);
    }

    /** Waits for room and for the unit that is being written, running {@code check} meanwhile, and begins the next. */
    Unit begin(Runnable check) {
        while (durableEnd() - applied > MOST_BYTES_AHEAD) {
            pause(check);
        }
        try {
            while (!turn.tryAcquire(WAIT_MILLIS, MILLISECONDS)) {
                check.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "interrupted while waiting for a log", e);
        }
        return new Unit();
    }

    /** Runs a check that throws if waiting is of no use, and waits a little. */
    static void pause(Runnable check) {
        check.run();
        LockSupport.parkNanos(MILLISECONDS.toNanos(WAIT_MILLIS));
    }

    void checkRoom() {
        if (storage.isNearlyFull(folder)) {
            throw new SqlException(SqlState.DISK_FULL, "the disk of the data folder is nearly full");
        }
    }

    /** Makes the committed units durable, and offers them to epochs. */
    void sync() {
        long end = committed.offset;
        if (end > durableEnd()) {
            log.sync();
            stops.add(end);
            onGrowth.run();
        }
    }

    /** Closes the log. Whoever writes to it fails from now on. */
    void close() {
        log.close();
    }

    /** The one unit that is being written. Closing it discards it, unless it has been committed. */
    final class Unit implements AutoCloseable {
        private final Bytes changes = new Bytes();

        private Unit() {}

        void add(long table, Change change, Bytes values) {
            int code = 0;
            while (CHANGES[code] != change) {
                code++;
            }
            if (changes.length() + values.length() > RECORD_BYTES && !changes.isEmpty()) {
                checkRoom();
                append(0);
            }
            changes.appendSignedVarint(table).appendByte(code);
            changes.appendVarint(values.length()).append(values);
        }

        /** Ends the unit, after which the log has all of the origin's transactions up to {@code position}. */
        void commit(long position) {
            committed = new End(append(position), position);
        }

        private long append(long position) {
            ByteBuffer header = ByteBuffer.wrap(
                    new Bytes().appendByte(VERSION).appendLong(position).toArray());
            long end = log.append(header, ByteBuffer.wrap(changes.array(), 0, changes.length()));
            changes.clear();
            return end;
        }

        @Override
        public void close() {
            try {
                if (log.end() > committed.offset) {
                    log.truncate(committed.offset);
                }
            } finally {
                turn.release();
            }
        }
    }
}
