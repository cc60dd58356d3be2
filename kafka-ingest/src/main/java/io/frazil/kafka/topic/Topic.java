package io.frazil.kafka.topic;

import io.frazil.kafka.partition.PartitionLog;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** One of Frazil's own topics. Thread-safe. */
public final class Topic {
    private final TopicFolder folder;
    private final String name;
    private final Executor writerThreads;
    private final Pacing pacing = new Pacing(this::totalBytes);
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private volatile List<PartitionWriter> partitions = List.of();

    Topic(TopicFolder folder, String name, int partitionCount, Executor writerThreads) {
        this.folder = folder;
        this.name = name;
        this.writerThreads = writerThreads;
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

    /** A partition, to read from. */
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

    /** Runs {@code watcher}, which must be quick, whenever records become durable or partitions are added. */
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
        folder.delete();
    }

    void close() {
        partitions.forEach(PartitionWriter::close);
    }

    private PartitionWriter writer(int number) {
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
                        folder.openPartition(all.size()), writerThreads, folder::isNearlyFull, this::notifyWatchers));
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
