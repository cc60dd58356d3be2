package io.frazil.kafka.topic;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** One of Frazil's own topics. Thread-safe. */
public final class Topic {
    private final TopicFolder folder;
    private final String name;
    private final Executor writerThreads;
    private final Pacing pacing = new Pacing(this::totalBytes);
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private final Clock clock;
    private final Holds holds;
    private final Retention retention;
    private volatile List<PartitionWriter> partitions = List.of();
    private volatile TopicSettings settings;
    private volatile @Nullable Archive archive;

    Topic(TopicFolder folder, String name, int partitionCount, Executor writerThreads, Clock clock) {
        this.clock = clock;
        this.folder = folder;
        this.name = name;
        this.writerThreads = writerThreads;
        settings = folder.readSettings();
        holds = new Holds(folder.readStarts());
        retention = new Retention(this, folder);
        partitions = openUpTo(partitionCount);
    }

    public Uuid id() {
        return folder.id();
    }

    public String name() {
        return name;
    }

    public int partitionCount() {
        return partitions.size();
    }

    public TopicSettings settings() {
        return settings;
    }

    public Holds holds() {
        return holds;
    }

    /** The first offset that a partition retains, on the local disk or in the archive. */
    public long startOffset(int partition) {
        long local = partition(partition).startOffset();
        return settings.isArchived() ? holds.start(partition) : Math.max(local, holds.start(partition));
    }

    /** The first retained record whose timestamp is at least {@code timestamp}. */
    public Optional<TimedOffset> findByTime(int partition, long timestamp) {
        PartitionLog log = partition(partition);
        long start = startOffset(partition);
        // Asked first, the local log cannot lose to the archive what the archive was too early to find.
        Optional<TimedOffset> local = log.findByTime(start, timestamp);
        return start >= log.startOffset()
                ? local
                : archive()
                        .flatMap(old -> old.findByTime(partition, start, timestamp))
                        .or(() -> local);
    }

    /** The first retained record with the greatest timestamp. */
    public Optional<TimedOffset> findNewest(int partition) {
        PartitionLog log = partition(partition);
        return findByTime(partition, log.maxTimestamp())
                .or(() -> findByTime(partition, log.maxTimestampFrom(startOffset(partition))));
    }

    /** Says where the old records of an {@linkplain TopicSettings#isArchived archived} topic are. */
    public void setArchive(@Nullable Archive newArchive) {
        archive = newArchive;
    }

    /** What a partition has on the local disk, which may start before or after what the topic retains. */
    public PartitionLog partition(int number) {
        return writer(number).log();
    }

    /**
     * Appends a producer's batch, after all those given before it. Never blocks.
     *
     * @param batch is changed, and must stay valid until the future completes
     * @return the offset of the batch's first record, once it is durable; or the Kafka exception that refuses it
     */
    public CompletableFuture<Long> produce(int partition, ByteBuffer batch) {
        int size = batch.remaining();
        return writer(partition)
                .append(batch)
                .thenCompose(offset -> pacing.delay(size).thenApply(done -> offset));
    }

    /** Runs {@code watcher}, which must be quick, whenever records become durable, partitions are added or the topic is dropped. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    /** Adds a reader whose lag slows the topic's producers. */
    public Pacing.Follower follow() {
        return pacing.follow();
    }

    /** The decompressed size of all that was ever made durable. */
    public long totalBytes() {
        long total = 0;
        for (PartitionWriter partition : partitions) {
            total += partition.log().totalBytes();
        }
        return total;
    }

    Optional<Archive> attachedArchive() {
        return Optional.ofNullable(archive);
    }

    /** For a reader of what has left the local disk, which must fail rather than miss archived records. */
    Optional<Archive> archive() {
        Optional<Archive> attached = attachedArchive();
        if (attached.isEmpty() && settings.isArchived()) {
            throw new SqlException(SqlState.IO_ERROR, "the archive of topic \"" + name + "\" is not open");
        }
        return attached;
    }

    Retention retention() {
        return retention;
    }

    void alter(TopicSettings altered) {
        folder.storeSettings(altered);
        settings = altered;
        partitions.forEach(partition -> partition.use(altered));
    }

    boolean isFollowed() {
        return pacing.isFollowed();
    }

    void grow(int count) {
        List<PartitionWriter> grown = openUpTo(count);
        folder.store(name, count);
        partitions = grown;
        notifyWatchers();
    }

    void markDropped() {
        folder.store(name, 0);
    }

    void delete() {
        close();
        notifyWatchers();
        folder.delete();
    }

    void close() {
        retention.close();
        partitions.forEach(PartitionWriter::close);
    }

    PartitionWriter writer(int number) {
        List<PartitionWriter> current = partitions;
        if (number < 0 || number >= current.size()) {
            throw new UnknownTopicOrPartitionException("topic \"" + name + "\" has no partition " + number);
        }
        return current.get(number);
    }

    private List<PartitionWriter> openUpTo(int count) {
        List<PartitionWriter> all = new ArrayList<>(partitions);
        try {
            while (all.size() < count) {
                all.add(new PartitionWriter(
                        folder.openPartition(all.size()),
                        writerThreads,
                        folder::isNearlyFull,
                        this::notifyWatchers,
                        clock));
                all.get(all.size() - 1).use(settings);
            }
        } catch (RuntimeException e) {
            all.subList(partitions.size(), all.size()).forEach(PartitionWriter::close);
            throw e;
        }
        return List.copyOf(all);
    }

    private void notifyWatchers() {
        watchers.forEach(Runnable::run);
    }
}
