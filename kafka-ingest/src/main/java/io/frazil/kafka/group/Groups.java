package io.frazil.kafka.group;

import io.frazil.kafka.topic.Topics;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.CoordinatorNotAvailableException;
import org.apache.kafka.coordinator.group.GroupCoordinator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The consumer groups of some topics, whose coordinator is started when it is first wanted. Thread-safe. */
public final class Groups implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Groups.class);

    /** About half a million offsets. All are in memory, outside the budget. */
    private static final long MAX_STORED_BYTES = 32 << 20;

    private final Topics topics;
    private final int brokerId;
    private final Runnable watcher = this::topicsChanged;

    /** Starts, updates and stops the coordinator, in that order, and alone touches {@link #running}. */
    private final ExecutorService thread = Executors.newSingleThreadExecutor(new DefaultThreadFactory("groups", true));

    private @Nullable EmbeddedCoordinator running;
    private @Nullable CompletableFuture<GroupCoordinator> ready;

    public Groups(Topics topics, int brokerId) {
        this.topics = topics;
        this.brokerId = brokerId;
        topics.watch(watcher);
    }

    /** The coordinator, once it has loaded its groups and knows of every change to the topics so far. Never blocks. */
    public synchronized CompletableFuture<GroupCoordinator> coordinator() {
        if (thread.isShutdown()) {
            return CompletableFuture.failedFuture(new CoordinatorNotAvailableException("the server is stopping"));
        }
        if (ready == null) {
            ready = CompletableFuture.supplyAsync(this::start, thread);
        } else if (ready.isCompletedExceptionally()) {
            // Clients ask again at once, and each attempt reads the whole log.
            ready = CompletableFuture.supplyAsync(
                    this::start, CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS, thread));
        }
        return ready;
    }

    @Override
    public void close() {
        topics.unwatch(watcher);
        CompletableFuture<Void> stopped;
        synchronized (this) {
            if (thread.isShutdown()) {
                return;
            }
            stopped = ready == null
                    ? CompletableFuture.completedFuture(null)
                    : CompletableFuture.runAsync(this::stop, thread);
            thread.shutdown();
        }
        stopped.join();
    }

    private synchronized void topicsChanged() {
        if (ready != null && !thread.isShutdown()) {
            ready = ready.thenApplyAsync(this::update, thread);
        }
    }

    private GroupCoordinator start() {
        try {
            stop();
            running = new EmbeddedCoordinator(
                    new GroupLog(topics.storage(), topics.groupFolder(), MAX_STORED_BYTES), topics, brokerId);
            return running.start();
        } catch (RuntimeException e) {
            LOG.error("Could not start the coordinator of consumer groups", e);
            throw new CoordinatorNotAvailableException("the groups could not be loaded", e);
        }
    }

    private GroupCoordinator update(GroupCoordinator coordinator) {
        if (running != null) {
            running.topicsChanged();
        }
        return coordinator;
    }

    private void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
