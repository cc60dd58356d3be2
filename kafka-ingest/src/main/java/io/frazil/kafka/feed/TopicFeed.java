package io.frazil.kafka.feed;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.topic.Pacing;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The feed of one of Frazil's own topics, which is read where its producers wrote it. */
final class TopicFeed implements EntryFeed {

    private final Topic topic;
    private final Pacing.Follower follower;
    private volatile boolean paused;
    private volatile Runnable listener = () -> {};
    private final Runnable watcher = this::tellListener;

    TopicFeed(Topics topics, SourceDefinition definition, SourceOrigin origin) {

        topic = topics.find(Uuid.fromString(origin.topicId()))
                .orElseThrow(() -> new SqlException(
                        SqlState.UNDEFINED_OBJECT, "topic \"" + definition.topic() + "\" has been removed"));
        follower = topic.follow();
        topic.watch(watcher);
    }

    static SourceOrigin locate(Topics topics, SourceDefinition definition) {
        Topic topic = topics.getOrCreate(definition.topic());
        return new SourceOrigin(
                topic.id().toString(),
                Offsets.of(
                        topic.partitionCount(),
                        number -> startOf(topic.partition(number), definition.startTimestamp())));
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

    /** The topic keeps its records whatever its sources have done. */
    @Override
    public void checkpointed(Offsets offsets) {}

    @Override
    public Optional<String> lastError() {
        return Optional.empty();
    }

    @Override
    public EntrySource newEntries() {
        return new TopicEntries(topic, new EntryCursor());
    }

    @Override
    public void close() {
        topic.unwatch(watcher);
        follower.close();
    }

    private void tellListener() {
        listener.run();
    }

    private static long startOf(PartitionLog partition, long timestamp) {
        long end = partition.endOffset();
        if (timestamp == SourceDefinition.EARLIEST) {
            return partition.startOffset();
        }
        return timestamp == SourceDefinition.LATEST
                ? end
                : partition
                        .findByTime(timestamp)
                        .map(PartitionLog.TimedOffset::offset)
                        .orElse(end);
    }

    private record TopicEntries(Topic topic, EntryCursor cursor) implements EntrySource {
        @Override
        public void seek(int partition, long from, long to) {
            cursor.seek(topic.partition(partition), from, to);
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
