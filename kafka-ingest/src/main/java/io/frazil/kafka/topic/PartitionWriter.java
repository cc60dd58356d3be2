package io.frazil.kafka.topic;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.record.BatchRecords;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.errors.NotLeaderOrFollowerException;

/** Appends producers' batches to one partition in the order given, with one fsync for all that are waiting. */
final class PartitionWriter {
    /** The buffers for decompressing belong to the few threads, not to the many partitions. */
    private static final ThreadLocal<BatchRecords> RECORDS = ThreadLocal.withInitial(BatchRecords::new);

    private final PartitionLog log;
    private final Executor threads;
    private final BooleanSupplier isDiskNearlyFull;
    private final Runnable onGrowth;
    private final Clock clock;

    /** Held while a group is being written, so that closing waits for it. */
    private final Object writeLock = new Object();

    private List<Waiting> waiting = new ArrayList<>();
    private boolean scheduled;
    private volatile boolean closed;
    private volatile long mostBatchBytes;
    private volatile long segmentMillis;

    /** When the active segment was first seen with a record, and where it started. */
    private TimedOffset segmentSeen = new TimedOffset(-1, 0);

    private record Waiting(ByteBuffer batch, CompletableFuture<Long> answer) {}

    PartitionWriter(
            PartitionLog log, Executor threads, BooleanSupplier isDiskNearlyFull, Runnable onGrowth, Clock clock) {
        this.clock = clock;
        this.log = log;
        this.threads = threads;
        this.isDiskNearlyFull = isDiskNearlyFull;
        this.onGrowth = onGrowth;
    }

    PartitionLog log() {
        return log;
    }

    void use(TopicSettings settings) {
        mostBatchBytes = settings.mostBatchBytes();
        segmentMillis = settings.number(TopicSetting.SEGMENT_MS);
        log.setSegmentBytes(settings.number(TopicSetting.SEGMENT_BYTES));
    }

    /** Closes the active segment if it is old, or holds offsets before {@code unneeded}. One thread at a time calls it. */
    void rollIfDue(long unneeded, long now) {
        long start = log.activeStartOffset();
        if (start == log.endOffset()) {
            return;
        }
        if (segmentSeen.offset() != start) {
            segmentSeen = new TimedOffset(start, now);
        }
        if (unneeded > start || now - segmentSeen.timestamp() >= segmentMillis) {
            synchronized (writeLock) {
                log.roll();
            }
        }
    }

    synchronized CompletableFuture<Long> append(ByteBuffer batch) {
        checkOpen();
        Waiting request = new Waiting(batch, new CompletableFuture<>());
        waiting.add(request);
        if (!scheduled) {
            scheduled = true;
            threads.execute(this::writeWaiting);
        }
        return request.answer;
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        synchronized (writeLock) {
            log.close();
        }
        takeWaiting().forEach(request -> request.answer.completeExceptionally(closedError()));
    }

    /** Writes one group and then gives the thread up, so that a busy partition cannot starve the others. */
    private void writeWaiting() {
        List<Waiting> group = takeWaiting();
        try {
            synchronized (writeLock) {
                write(group);
            }
        } catch (RuntimeException e) {
            group.forEach(request -> request.answer.completeExceptionally(e));
        } finally {
            synchronized (this) {
                scheduled = !waiting.isEmpty() && !closed;
                if (scheduled) {
                    threads.execute(this::writeWaiting);
                }
            }
        }
    }

    private synchronized List<Waiting> takeWaiting() {
        List<Waiting> group = waiting;
        waiting = new ArrayList<>();
        return group;
    }

    private void write(List<Waiting> group) {
        checkOpen();
        boolean hasRoom = !isDiskNearlyFull.getAsBoolean();
        long[] offsets = new long[group.size()];
        for (int i = 0; i < offsets.length; i++) {
            try {
                offsets[i] = write(BatchHeader.checked(group.get(i).batch), hasRoom);
            } catch (RuntimeException e) {
                group.get(i).answer.completeExceptionally(e);
            }
        }
        log.commit();
        onGrowth.run();
        for (int i = 0; i < offsets.length; i++) {
            group.get(i).answer.complete(offsets[i]);
        }
    }

    private long write(BatchHeader batch, boolean hasRoom) {
        batch.checkAllowed(mostBatchBytes);
        OptionalLong repeat = log.findRepeat(batch);
        if (repeat.isPresent()) {
            return repeat.getAsLong();
        }
        if (!hasRoom) {
            throw new KafkaStorageException("the disk is nearly full");
        }
        long offset = log.nextOffset();
        batch.assign(offset);
        BatchRecords records = RECORDS.get();
        try {
            long greatest = records.validate(batch);
            // Records without a time of their own age from their arrival.
            long maxTimestamp = greatest < 0 ? clock.millis() : greatest;
            log.append(new Entry(
                    Entry.Kind.RECORDS,
                    offset,
                    offset + batch.count(),
                    maxTimestamp,
                    records.plainBytes(),
                    batch.batch()));
        } finally {
            records.clear();
        }
        return offset;
    }

    private void checkOpen() {
        if (closed) {
            throw closedError();
        }
    }

    private static NotLeaderOrFollowerException closedError() {
        return new NotLeaderOrFollowerException("the partition is closed");
    }
}
