package io.frazil.kafka.topic;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the topics' {@link Retention} every second, for as long as any has something to do. Thread-safe. */
final class Sweeper {
    private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);

    private final Collection<Topic> topics;
    private final Clock clock;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory("topic-retention", true));
    private volatile TopicUsers users = TopicUsers.NONE;
    private boolean started;
    private boolean scheduled;

    /** Sweeps whatever {@code topics} holds at the time. */
    Sweeper(Collection<Topic> topics, Clock clock) {
        this.topics = topics;
        this.clock = clock;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    TopicUsers users() {
        return users;
    }

    void start(TopicUsers recovered) {
        users = recovered;
        synchronized (this) {
            started = true;
        }
        wake();
    }

    /** Applies a topic's new settings on the caller's thread. */
    void expireNow(Topic topic) {
        if (topic.retention().expire(clock.millis())) {
            users.startsMoved();
        }
        wake();
    }

    synchronized void wake() {
        if (started
                && !scheduled
                && topics.stream().anyMatch(topic -> topic.retention().hasWork())) {
            scheduled = true;
            Future<?> unused = thread.schedule(this::run, 1, TimeUnit.SECONDS);
        }
    }

    synchronized void stop() {
        started = false;
        thread.shutdown();
    }

    void sweep() {
        List<Topic> due =
                topics.stream().filter(topic -> topic.retention().hasWork()).toList();
        boolean moved = false;
        for (Topic topic : due) {
            try {
                moved |= topic.retention().expire(clock.millis());
                topic.retention().trim(clock.millis());
            } catch (RuntimeException e) {
                LOG.warn("Could not apply the retention of topic {}: {}", topic.name(), e.toString());
            }
        }
        if (moved) {
            users.startsMoved();
        }
    }

    private void run() {
        try {
            sweep();
        } finally {
            synchronized (this) {
                scheduled = false;
            }
            wake();
        }
    }
}
