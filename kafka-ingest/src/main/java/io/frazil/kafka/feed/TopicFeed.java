package io.frazil.kafka.feed;

import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.topic.Holds;
import io.frazil.kafka.topic.Pacing;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The feed of one of Frazil's own topics, which is read where its producers wrote it. */
final class TopicFeed implements EntryFeed {
    /** The archive knows the size of no range. */
    private static final long ARCHIVED_RECORDS_AT_ONCE = 8192;

    private final Topic topic;
    private final Holds.Hold replayable;
    private final Pacing.Follower follower;
    private final Recall recall;
    private volatile boolean paused;
    private volatile Runnable listener = () -> {};
    private final Runnable watcher = this::tellListener;

    /** Keeps {@code replayable} at the last checkpoint. The caller closes it, as it outlives a dropped source's feed. */
    TopicFeed(Topic topic, Holds.Hold replayable, Offsets start, Storage storage, Path recalled) {
        this.topic = topic;
        this.replayable = replayable;
        recall = new Recall(topic, start, storage, recalled, watcher);
        follower = topic.follow();
        topic.watch(watcher);
    }

    static SourceOrigin locate(Topics topics, SourceDefinition definition) {
        Topic topic = topics.getOrCreate(definition.topic());
        return new SourceOrigin(
                topic.id().toString(),
                Offsets.of(topic.partitionCount(), number -> startOf(topic, number, definition.startTimestamp())));
    }

    @Override
    public Offsets durableEnds() {
        return Offsets.of(topic.partitionCount(), recall::localEnd);
    }

    @Override
    public Offsets knownEnds() {
        return Offsets.of(
                topic.partitionCount(), number -> topic.partition(number).endOffset());
    }

    @Override
    public void onGrowth(Runnable newListener) {
        listener = newListener;
    }

    @Override
    public long endAfter(int partition, long from, long bytes) {
        PartitionLog log = topic.partition(partition);
        long localStart = log.startOffset();
        if (from >= localStart || !topic.settings().isArchived()) {
            return log.endAfter(from, bytes);
        }
        return recall.copyWith(partition, from)
                .map(copy -> copy.endAfter(from, bytes))
                .orElse(Math.min(localStart, from + ARCHIVED_RECORDS_AT_ONCE));
    }

    @Override
    public Offsets flushEnds() {
        return knownEnds();
    }

    @Override
    public void applied(Offsets offsets) {
        recall.applied(offsets);
        if (paused) {
            return;
        }
        long lag = 0;
        for (int number = 0; number < topic.partitionCount(); number++) {
            lag += topic.partition(number).bytesFrom(offsets.offset(number));
        }
        follower.report(lag);
    }

    @Override
    public void setPaused(boolean nowPaused) {
        paused = nowPaused;
        if (paused) {
            follower.fallBehind();
        }
    }

    @Override
    public void checkpointed(Offsets offsets) {
        recall.checkpointed(offsets);
        replayable.advance(
                offsets.byPartition().stream().mapToLong(Long::longValue).toArray());
    }

    @Override
    public Retained retained() {
        Holds.Hold hold = topic.holds().holdRetained();
        return new Retained(Offsets.of(topic.partitionCount(), hold::offset), hold::close);
    }

    @Override
    public Optional<String> lastError() {
        return recall.lastError();
    }

    @Override
    public EntrySource newEntries() {
        return new TopicEntries();
    }

    @Override
    public void close() {
        topic.unwatch(watcher);
        follower.close();
        recall.close();
    }

    private void tellListener() {
        listener.run();
    }

    private static long startOf(Topic topic, int partition, long timestamp) {
        long end = topic.partition(partition).endOffset();
        if (timestamp == SourceDefinition.EARLIEST) {
            return topic.startOffset(partition);
        }
        return timestamp == SourceDefinition.LATEST
                ? end
                : topic.findByTime(partition, timestamp)
                        .map(PartitionLog.TimedOffset::offset)
                        .orElse(end);
    }

    private final class TopicEntries implements EntrySource {
        private final TopicCursor cursor = new TopicCursor();
        private final EntryCursor recalled = new EntryCursor();
        private boolean isRecalled;

        @Override
        public void seek(int partition, long from, long to) {
            close();
            PartitionLog copy = recall.copyWith(partition, from)
                    .filter(found -> to <= found.endOffset())
                    .orElse(null);
            if (copy != null) {
                recalled.seek(copy, from, to);
            }
            // Only once the cursor is open can the copy not be trimmed.
            isRecalled = copy != null && copy.startOffset() <= from;
            if (!isRecalled) {
                cursor.seek(topic, partition, from, to);
            }
        }

        @Override
        public @Nullable Entry next() {
            return isRecalled ? recalled.next() : cursor.next();
        }

        @Override
        public void close() {
            recalled.close();
            cursor.close();
        }
    }
}
