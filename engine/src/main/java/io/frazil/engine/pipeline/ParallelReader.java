package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the records between two sets of offsets, partition by partition and in order, for one thread at a time.
 *
 * <p>If there are many, they are cut into slices between producers' batches, and workers decode a bounded number of
 * slices ahead. That spreads even a single partition, and keeps workers busy while the caller does what only it can.
 */
final class ParallelReader implements AutoCloseable {

    private static final int SLICES_PER_WORKER = 4;
    private static final int MOST_SLICES = 32;
    /** A slice is decoded as one batch. What is beyond this many times a full batch is left for the caller to decode. */
    private static final int MOST_BATCHES_IN_SLICE = 32;

    private final Feed feed;
    private final Supplier<SourceReader> readers;
    private final @Nullable WorkerPool workers;
    private final Deque<Slice> idle = new ArrayDeque<>();
    /** In the order of their records. The first is being given out. */
    private final Deque<Slice> busy = new ArrayDeque<>();

    private Offsets starts = Offsets.NONE;
    private Offsets ends = Offsets.NONE;
    private @Nullable WorkerPool helpers;
    private int partition;
    private long offset;

    /** Without {@code workers}, all is decoded by the caller. */
    ParallelReader(Feed feed, Supplier<SourceReader> readers, @Nullable WorkerPool workers) {
        this.feed = feed;
        this.readers = readers;
        this.workers = workers;
    }

    /** Turns to other records, once {@link #next} has given all the earlier ones. */
    void seek(Offsets from, Offsets to) {
        starts = from;
        ends = to;
        partition = 0;
        offset = from.offset(0);
        long records = 0;
        for (int each = 0; each < to.partitions(); each++) {
            records += Math.max(0, to.offset(each) - from.offset(each));
        }
        helpers = workers != null && workers.count() > 1 && records >= workers.leastRows() ? workers : null;
    }

    /** The next records, valid until the next call; or null after the last. */
    @Nullable
    DecodedBatch next() {
        for (startSlices(); !busy.isEmpty(); startSlices()) {
            DecodedBatch batch = busy.getFirst().next();
            if (batch != null) {
                return batch;
            }
            idle.addFirst(busy.removeFirst());
        }
        return null;
    }

    /** The partition of the records that {@link #next} has just given. */
    int partition() {
        return busy.getFirst().partition;
    }

    @Override
    public void close() {
        busy.forEach(Slice::close);
        idle.forEach(Slice::close);
    }

    private void startSlices() {
        int most = helpers == null ? 1 : Math.min(MOST_SLICES, SLICES_PER_WORKER * helpers.count());
        while (busy.size() < most && partition < ends.partitions()) {
            long end = ends.offset(partition);
            if (offset >= end) {
                offset = starts.offset(++partition);
                continue;
            }
            if (helpers != null) {
                end = Math.min(end, feed.endAfter(partition, offset, helpers.sliceBytes()));
            }
            Slice slice = idle.isEmpty() ? new Slice(readers.get()) : idle.removeFirst();
            busy.addLast(slice);
            slice.start(partition, offset, end, helpers);
            offset = end;
        }
    }

    private static final class Slice {
        private final SourceReader reader;
        private WorkerPool.@Nullable Job decoding;
        private @Nullable DecodedBatch decoded;
        private int partition;

        Slice(SourceReader reader) {
            this.reader = reader;
        }

        void start(int newPartition, long from, long to, @Nullable WorkerPool helpers) {
            partition = newPartition;
            if (helpers == null) {
                reader.seek(partition, from, to);
                return;
            }
            decoding = helpers.start(() -> {
                reader.seek(partition, from, to);
                decoded = reader.next(MOST_BATCHES_IN_SLICE * Batch.FULL_ROWS);
            });
        }

        @Nullable
        DecodedBatch next() {
            if (decoding == null) {
                return reader.next();
            }
            decoding.await();
            decoding = null;
            return decoded;
        }

        void close() {
            if (decoding != null) {
                decoding.abandon();
            }
            reader.close();
        }
    }
}
