package io.frazil.kafka.partition;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one partition. One thread at a time writes; any number read, and see only what has been {@linkplain
 * #commit committed}.
 */
public final class PartitionLog implements AutoCloseable {
    /** The usual size of a segment, which bounds how much of a partition recovery reads. */
    public static final long SEGMENT_BYTES = 32L << 20;

    private static final int VERSION = 1;

    private final Storage storage;
    private final Path snapshotFile;
    private final SegmentedLog log;
    private final MarkIndex index;
    private final ProducerTable producers = new ProducerTable();

    /** The offset that each open cursor started from, which trimming must leave. */
    private final Map<EntryCursor, Long> pins = new HashMap<>();

    private volatile long segmentBytes;
    private Mark appended;
    private volatile Mark durable;

    /** A record found by its time. */
    public record TimedOffset(long offset, long timestamp) {}

    /** Recovers the partition in {@code folder}, or starts one there at {@code firstOffset}. */
    public PartitionLog(Storage storage, Path folder, long firstOffset, long segmentBytes) {
        this.storage = storage;
        this.segmentBytes = segmentBytes;
        snapshotFile = folder.resolve("snapshot");
        List<Mark> segmentStarts = List.of(new Mark(firstOffset, 0, 0, -1));
        byte[] snapshot = storage.readFile(snapshotFile, VERSION).orElse(null);
        if (snapshot != null) {
            ByteReader in = new ByteReader().reset(snapshot, 0, snapshot.length);
            segmentStarts = Mark.readAll(in);
            producers.read(in);
        }
        index = new MarkIndex(storage, folder, segmentStarts);
        log = storage.openLog(folder, Long.MAX_VALUE);
        appended = index.activeStart();
        replay();
        durable = appended;
    }

    /** The first offset that has not been trimmed. */
    public long startOffset() {
        return index.first().offset();
    }

    /** The first offset of the segment that is being written, which cannot be trimmed. */
    public long activeStartOffset() {
        return index.activeStart().offset();
    }

    /** The offset after the last committed entry. */
    public long endOffset() {
        return durable.offset();
    }

    /** The offset at which the next entry must start. For the writer. */
    public long nextOffset() {
        return appended.offset();
    }

    /** About how many decompressed bytes have been committed from {@code offset} on. */
    public long bytesFrom(long offset) {
        Mark end = durable;
        return offset >= end.offset() ? 0 : end.plainBytes() - markAt(offset).plainBytes();
    }

    /** The decompressed size of all that was ever committed. */
    public long totalBytes() {
        return durable.plainBytes();
    }

    /** The end of an entry that lies about {@code bytes} after {@code from}, or the committed end. */
    public long endAfter(long from, long bytes) {
        Mark end = durable;
        long before = markAt(from).plainBytes();
        return end.plainBytes() - before <= bytes
                ? end.offset()
                : index.next(mark -> mark.plainBytes() - before <= bytes, end).offset();
    }

    /** The offset that a producer's batch already has, if it is a repeat. Throws if it is out of sequence. */
    public OptionalLong findRepeat(BatchHeader batch) {
        return producers.check(batch);
    }

    /** Adds an entry. If this fails, the entry is not in the partition. */
    public void append(Entry entry) {
        if (entry.firstOffset() != nextOffset() || entry.endOffset() <= nextOffset()) {
            throw new IllegalArgumentException(entry + " does not continue from offset " + nextOffset());
        }
        if (appended.position() - index.activeStart().position() >= segmentBytes) {
            closeSegment();
        }
        note(entry, log.append(entry.prefix(), entry.batch()));
    }

    /** Fsyncs what has been appended, and then shows it to readers. */
    public void commit() {
        log.sync();
        durable = appended;
    }

    public void setSegmentBytes(long bytes) {
        segmentBytes = bytes;
    }

    /** Closes the active segment, unless it is empty. For the writer. */
    public void roll() {
        if (appended.position() > index.activeStart().position()) {
            closeSegment();
        }
    }

    /** The first record, from offset {@code start} on, whose timestamp is at least {@code timestamp}. */
    public Optional<TimedOffset> findByTime(long start, long timestamp) {
        long from = Math.max(
                start, index.last(mark -> mark.maxTimestamp() < timestamp).offset());
        try (EntryCursor entries = new EntryCursor()) {
            entries.seek(this, from, endOffset());
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                if (entry.maxTimestamp() >= timestamp && entry.kind() == Entry.Kind.RECORDS) {
                    BatchRecords records = new BatchRecords();
                    records.open(entry.header());
                    while (records.next()) {
                        if (records.timestamp() >= timestamp && records.offset() >= from) {
                            return Optional.of(new TimedOffset(records.offset(), records.timestamp()));
                        }
                    }
                }
            }
            return Optional.empty();
        }
    }

    /** The greatest timestamp of all that was ever committed, or -1. */
    public long maxTimestamp() {
        return durable.maxTimestamp();
    }

    /** The greatest timestamp from offset {@code start} on, or -1. It reads all those entries. */
    public long maxTimestampFrom(long start) {
        long greatest = -1;
        try (EntryCursor entries = new EntryCursor()) {
            entries.seek(this, start, endOffset());
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                greatest = Math.max(greatest, entry.maxTimestamp());
            }
        }
        return greatest;
    }

    /** How much of the disk the entries take. */
    public long diskBytes() {
        return log.end() - log.start();
    }

    /**
     * The first entry from offset {@code start} on that has a record as recent as {@code oldest}, and is followed by
     * fewer than {@code bytes} on the disk; or else the end, with the greatest of times.
     */
    public TimedOffset firstKept(long start, long oldest, long bytes) {
        Mark end = durable;
        Mark expired = index.last(mark -> mark.maxTimestamp() < oldest || end.position() - mark.position() >= bytes);
        try (EntryCursor entries = new EntryCursor()) {
            entries.seek(this, Math.max(start, expired.offset()), end.offset());
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                if (entry.maxTimestamp() >= oldest && end.position() - entries.nextPosition() < bytes) {
                    return new TimedOffset(Math.max(start, entry.firstOffset()), entry.maxTimestamp());
                }
            }
        }
        return new TimedOffset(end.offset(), Long.MAX_VALUE);
    }

    /** Removes the closed segments that lie wholly before {@code offset} and before every open cursor. */
    public void trim(long offset) {
        List<Path> indexFiles;
        synchronized (pins) {
            long needed = pins.values().stream().reduce(offset, Math::min);
            indexFiles = index.dropBefore(mark -> mark.offset() <= needed);
        }
        log.trim(index.first().position());
        indexFiles.forEach(storage::delete);
    }

    @Override
    public void close() {
        log.close();
    }

    /** Pins a cursor at an offset, or at the start if that is later, and points a reader at or before it. */
    LogReader pin(EntryCursor cursor, long offset, @Nullable LogReader reusable) {
        long limit = durable.position();
        synchronized (pins) {
            long position = markAt(offset).position();
            pins.put(cursor, offset);
            return reusable == null ? log.read(position, limit) : reusable.seek(log, position, limit);
        }
    }

    void unpin(EntryCursor cursor) {
        synchronized (pins) {
            pins.remove(cursor);
        }
    }

    private Mark markAt(long offset) {
        return index.last(mark -> mark.offset() <= offset);
    }

    private void note(Entry entry, long nextPosition) {
        appended = appended.after(entry, nextPosition);
        index.offer(appended);
        if (entry.kind() == Entry.Kind.RECORDS) {
            producers.record(entry.header());
        }
    }

    /** A crash between these steps leaves the old snapshot, from which recovery replays two segments. */
    private void closeSegment() {
        log.roll();
        Bytes snapshot = new Bytes();
        Mark.writeAll(index.closeSegment(appended), snapshot);
        producers.write(snapshot);
        storage.writeFile(snapshotFile, VERSION, snapshot.toArray());
    }

    private void replay() {
        if (log.end() < appended.position()) {
            throw Storage.damaged(snapshotFile, "the segment that follows it is missing");
        }
        index.dropBefore(mark -> mark.position() <= log.start()).forEach(storage::delete);
        try (LogReader reader = log.read(appended.position(), log.end())) {
            while (reader.next()) {
                note(Entry.read(reader.record()), reader.nextPosition());
            }
        }
    }
}
