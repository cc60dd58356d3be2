package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.thread.Daemons;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The feed of a topic on an outside broker. */
public final class OutsideFeed implements EntryFeed {
    private final SourceOrigin origin;
    private final OutsideTopic topic;
    private final LocalCopy copy;
    private final Copier copier;
    private final Thread thread;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile Runnable listener = () -> {};
    private boolean closed;

    private OutsideFeed(SourceDefinition definition, SourceOrigin origin, LocalCopy copy) {

        this.origin = origin;
        this.copy = copy;
        topic = new OutsideTopic(definition);
        copier = new Copier(topic, origin, copy, () -> listener.run());
        thread = Daemons.unstarted("kafka-source-" + definition.topic(), this::copyUntilClosed);
    }

    /** Asks the broker for the topic's id and the offsets to start at. */
    public static SourceOrigin locate(SourceDefinition definition) {
        try (OutsideTopic topic = new OutsideTopic(definition)) {
            return topic.locate(definition.startTimestamp());
        }
    }

    /** Recovers the local copy in {@code folder}, or starts one there, and begins to follow the topic. */
    public static OutsideFeed start(Storage storage, Path folder, SourceDefinition definition, SourceOrigin origin) {
        OutsideFeed feed = new OutsideFeed(definition, origin, new LocalCopy(storage, folder, origin.start()));
        feed.thread.start();
        return feed;
    }

    @Override
    public Offsets durableEnds() {
        return copy.ends();
    }

    @Override
    public void onGrowth(Runnable newListener) {
        listener = newListener;
    }

    /** The size of what has been trimmed is not known, so all of that is one range. */
    @Override
    public long endAfter(int partition, long from, long bytes) {
        PartitionLog local = copy.partition(partition);
        long localStart = local.startOffset();
        return from < localStart ? localStart : local.endAfter(from, bytes);
    }

    @Override
    public Offsets flushEnds() {
        return topic.ends(origin.topicId());
    }

    @Override
    public Offsets knownEnds() {
        Offsets local = copy.ends();
        Offsets remote = copier.brokerEnds();
        return Offsets.of(
                Math.max(local.partitions(), remote.partitions()),
                partition -> Math.max(local.offset(partition), remote.offset(partition)));
    }

    @Override
    public Optional<SqlException> stoppage() {
        return copier.stoppage();
    }

    @Override
    public void applied(Offsets offsets) {
        copier.applied(offsets);
    }

    @Override
    public void setPaused(boolean paused) {
        copier.setPaused(paused);
    }

    @Override
    public synchronized void checkpointed(Offsets offsets) {
        if (!closed) {
            copy.trim(offsets);
        }
    }

    @Override
    public Retained retained() {
        return Retained.UNKNOWN;
    }

    @Override
    public Optional<String> lastError() {
        return copier.lastError();
    }

    @Override
    public Optional<String> lastLoss() {
        return copier.lastLoss();
    }

    @Override
    public EntrySource newEntries() {
        return new OutsideEntries(topic, origin, copy);
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
        stopped.join();
        topic.close();
        copy.close();
    }

    private void copyUntilClosed() {
        try {
            copier.run();
        } finally {
            stopped.complete(null);
        }
    }
}
