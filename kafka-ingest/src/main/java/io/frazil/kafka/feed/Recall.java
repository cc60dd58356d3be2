package io.frazil.kafka.feed;

import io.frazil.core.error.SqlException;
import io.frazil.core.thread.Daemons;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings archived records back to the local disk, a little ahead of a source that has yet to apply them, so that neither
 * epochs nor recovery ever wait for the lake. They leave again after the next checkpoint. Thread-safe.
 */
final class Recall implements AutoCloseable {
    private static final long SEGMENT_BYTES = 8L << 20;
    private static final long STEP_BYTES = 4L << 20;
    private static final long MOST_BYTES_AHEAD = 32L << 20;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final Topic topic;
    private final Offsets start;
    private final Storage storage;
    private final Path folder;
    private final Runnable onGrowth;

    /** By partition. Each begins at the source's start, and has no gap. */
    private final Map<Integer, PartitionLog> copies = new ConcurrentHashMap<>();

    private CompletableFuture<Void> stopped = CompletableFuture.completedFuture(null);
    private volatile @Nullable Thread thread;
    private volatile Offsets applied;
    private volatile @Nullable SqlException failure;
    private volatile boolean closed;

    /** Opens what was recalled before, and reads nothing until it is told what has been {@link #applied}. */
    Recall(Topic topic, Offsets start, Storage storage, Path folder, Runnable onGrowth) {
        this.topic = topic;
        this.start = start;
        this.storage = storage;
        this.folder = folder;
        this.onGrowth = onGrowth;
        applied = start;
        storage.list(folder).stream()
                .filter(name -> name.matches("[0-9]+"))
                .forEach(name -> copy(Integer.parseInt(name)));
    }

    /** How far an epoch can read a partition without the lake. */
    long localEnd(int partition) {
        long reached = reached(partition);
        PartitionLog log = topic.partition(partition);
        return topic.settings().isArchived() && reached < log.startOffset() ? reached : log.endOffset();
    }

    /** The copy that holds an offset which the topic's own log no longer does. */
    Optional<PartitionLog> copyWith(int partition, long offset) {
        return Optional.ofNullable(copies.get(partition))
                .filter(copy -> copy.startOffset() <= offset && offset < copy.endOffset());
    }

    Optional<String> lastError() {
        return Optional.ofNullable(failure).map(SqlException::getMessage);
    }

    void applied(Offsets offsets) {
        applied = offsets;
        Thread running = thread;
        if (running != null) {
            LockSupport.unpark(running);
        } else if (topic.settings().isArchived() && isBehind()) {
            begin();
        }
    }

    void checkpointed(Offsets offsets) {
        copies.forEach((partition, copy) -> copy.trim(offsets.offset(partition)));
    }

    @Override
    public void close() {
        CompletableFuture<Void> end;
        synchronized (this) {
            closed = true;
            end = stopped;
        }
        Optional.ofNullable(thread).ifPresent(Thread::interrupt);
        // The thread may be waiting for the lake, and this may be the epoch loop.
        CompletableFuture<Void> unused = end.thenRun(() -> copies.values().forEach(PartitionLog::close));
    }

    private synchronized void begin() {
        if (thread == null && !closed) {
            CompletableFuture<Void> end = new CompletableFuture<>();
            Thread started = Daemons.unstarted("source-recall", () -> run(end));
            stopped = end;
            thread = started;
            started.start();
        }
    }

    private void run(CompletableFuture<Void> end) {
        try {
            for (int turn = 0; !closed && isBehind(); turn = (turn + 1) % topic.partitionCount()) {
                while (!closed && bytesAhead() >= MOST_BYTES_AHEAD) {
                    LockSupport.park();
                }
                if (!closed && isBehind(turn)) {
                    attempt(turn);
                }
            }
        } finally {
            thread = null;
            end.complete(null);
        }
    }

    private void attempt(int partition) {
        try {
            copySome(partition);
            failure = null;
            onGrowth.run();
        } catch (RuntimeException e) {
            failure = SqlException.from(e);
            long until = System.nanoTime() + RETRY_DELAY.toNanos();
            while (!closed && until - System.nanoTime() > 0) {
                LockSupport.parkNanos(until - System.nanoTime());
            }
        }
    }

    private void copySome(int partition) {
        PartitionLog copy = copy(partition);
        long localStart = topic.partition(partition).startOffset();
        long deletedBefore = Math.min(localStart, topic.startOffset(partition));
        if (copy.nextOffset() < deletedBefore) {
            copy.append(Entry.withoutRecords(Entry.Kind.LOST, copy.nextOffset(), deletedBefore));
        }
        try (TopicCursor entries = new TopicCursor()) {
            entries.seek(topic, partition, copy.nextOffset(), localStart);
            long bytes = 0;
            for (Entry entry = entries.next(); entry != null && !closed; entry = entries.next()) {
                copy.append(entry);
                bytes += entry.plainBytes();
                if (bytes >= STEP_BYTES) {
                    break;
                }
            }
        }
        if (!closed) {
            copy.commit();
            if (copy.endOffset() >= localStart) {
                copy.roll(); // so that the last segment can be trimmed too
            }
        }
    }

    private PartitionLog copy(int partition) {
        return copies.computeIfAbsent(
                partition,
                number -> new PartitionLog(
                        storage, folder.resolve(number.toString()), start.offset(number), SEGMENT_BYTES));
    }

    private long reached(int partition) {
        PartitionLog copy = copies.get(partition);
        return Math.max(applied.offset(partition), copy == null ? 0 : copy.endOffset());
    }

    private boolean isBehind() {
        return IntStream.range(0, topic.partitionCount()).anyMatch(this::isBehind);
    }

    private boolean isBehind(int partition) {
        return topic.settings().isArchived()
                && reached(partition) < topic.partition(partition).startOffset();
    }

    private long bytesAhead() {
        Offsets offsets = applied;
        return copies.entrySet().stream()
                .mapToLong(copy -> copy.getValue().bytesFrom(offsets.offset(copy.getKey())))
                .sum();
    }
}
