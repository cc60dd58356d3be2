package io.frazil.log.spool;

import io.frazil.core.bytes.Bytes;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A log of chunks that keeps whatever a reader has pinned. Thread-safe. */
public final class Spool implements AutoCloseable {
    /** Closing a segment fsyncs it, so {@link #sync} closes them, long before the appending thread would have to. */
    private static final long MAX_SEGMENT_BYTES = 1L << 30;

    private static final long SEGMENT_BYTES = 8L << 20;

    private final SegmentedLog log;

    /** The number of pins at each position. */
    private final NavigableMap<Long, Integer> pins = new TreeMap<>();

    private volatile long segmentStart;
    private @Nullable Runnable whenUnpinned;

    /** Some whole epochs: the position after them, and their rows. */
    public record Extent(long end, long rows) {}

    /** Opens or starts the spool in {@code folder}, and drops whatever it holds after {@code end}. */
    public Spool(Storage storage, Path folder, long end) {
        log = storage.openLog(folder, MAX_SEGMENT_BYTES);
        try {
            log.truncate(end);
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
        segmentStart = log.start();
    }

    public long end() {
        return log.end();
    }

    public ChunkReader read(long from, long to) {
        return new ChunkReader(log.read(from, to));
    }

    /** Measures the epochs up to {@code epoch} that lie between two positions. */
    public Extent measure(long from, long to, long epoch) {
        Extent extent = new Extent(from, 0);
        long rows = 0;
        try (ChunkReader chunks = read(from, to)) {
            for (Chunk chunk = chunks.next(); chunk != null && chunk.endedEpoch() <= epoch; chunk = chunks.next()) {
                rows += chunk.rows();
                if (chunk.endedEpoch() != Chunk.MID_EPOCH) {
                    extent = new Extent(chunks.position(), rows);
                }
            }
        }
        return extent;
    }

    /** Makes all that has been appended durable. */
    public void sync() {
        long durable = log.sync();
        if (durable - segmentStart >= SEGMENT_BYTES) {
            log.roll();
            segmentStart = durable;
        }
    }

    /** Keeps all from {@code position} on, which must not have been trimmed, until {@link #unpin}. */
    public synchronized void pin(long position) {
        pins.merge(position, 1, Integer::sum);
    }

    public void unpin(long position) {
        Runnable action;
        synchronized (this) {
            pins.computeIfPresent(position, (key, count) -> count == 1 ? null : count - 1);
            action = pins.isEmpty() ? whenUnpinned : null;
        }
        if (action != null) {
            action.run();
        }
    }

    /** Runs {@code action} now, or when the last pin goes. No new position may be pinned afterwards. */
    public void whenUnpinned(Runnable action) {
        pin(Long.MAX_VALUE);
        synchronized (this) {
            whenUnpinned = action;
        }
        unpin(Long.MAX_VALUE);
    }

    /** Frees what lies before {@code position} and before every pin. */
    public void trim(long position) {
        long limit;
        synchronized (this) {
            limit = pins.isEmpty() ? position : Math.min(position, pins.firstKey());
        }
        log.trim(limit);
    }

    /** Ends appending. Readers can go on. */
    @Override
    public void close() {
        log.close();
    }

    void append(Bytes chunk) {
        log.append(chunk);
    }
}
