package io.frazil.kafka.feed;

import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.topic.Holds;
import io.frazil.kafka.topic.Pacing;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
import io.frazil.kafka.topic.Topics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The feed of one of Frazil's own topics, which is read where its producers wrote it. */
final class TopicFeed implements EntryFeed {
    private final Topic topic;
    private final Holds.Hold replayable;
    private final Pacing.Follower follower;
    private volatile boolean paused;
    private volatile Runnable listener = () -> {};
    private final Runnable watcher = this::tellListener;

    /** Keeps {@code replayable} at the last checkpoint. The caller closes it, as it outlives a dropped source's feed. */
    TopicFeed(Topic topic, Holds.Hold replayable) {
        this.topic = topic;
        this.replayable = replayable;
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
        return Offsets.of(
                topic.partitionCount(), number -> topic.partition(number).endOffset());
    }

    @Override
    public void onGrowth(Runnable newListener) {
        listener = newListener;
    }

    @Override
    public long endAfter(int partition, long from, long bytes) {
        return topic.partition(partition).endAfter(from, bytes);
    }

    @Override
    public Offsets flushEnds() {
        return durableEnds();
    }

    @Override
    public void applied(Offsets offsets) {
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
        return Optional.empty();
    }

    @Override
    public EntrySource newEntries() {
        return new TopicEntries(topic, new TopicCursor());
    }

    @Override
    public void close() {
        topic.unwatch(watcher);
        follower.close();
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

    private record TopicEntries(Topic topic, TopicCursor cursor) implements EntrySource {
        @Override
        public void seek(int partition, long from, long to) {
            cursor.seek(topic, partition, from, to);
        }

        @Override
        public @Nullable Entry next() {
            return cursor.next();
        }

        @Override
        public void close() {
            cursor.close();
        }
    }
}
