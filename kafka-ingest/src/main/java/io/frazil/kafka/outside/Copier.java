package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceOrigin;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a local copy up to date until its thread is interrupted. After any failure it starts again from the copy's end. */
final class Copier implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Copier.class);
    private static final long MAX_AHEAD_BYTES = 32L << 20;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    /** How often the broker is asked for its ends while no records are wanted. */
    private static final Duration LAG_INTERVAL = Duration.ofSeconds(2);

    private final OutsideTopic topic;
    private final String topicId;
    private final LocalCopy copy;
    private final Runnable onGrowth;
    private Offsets applied;
    private boolean paused;
    private volatile Offsets brokerEnds = Offsets.NONE;
    private volatile @Nullable SqlException failure;
    private volatile @Nullable String loss;

    Copier(OutsideTopic topic, SourceOrigin origin, LocalCopy copy, Runnable onGrowth) {
        this.topic = topic;
        this.copy = copy;
        this.onGrowth = onGrowth;
        topicId = origin.topicId();
        applied = origin.start();
    }

    synchronized void applied(Offsets offsets) {
        applied = offsets;
        notifyAll();
    }

    synchronized void setPaused(boolean nowPaused) {
        if (paused && !nowPaused) {
            failure = null;
        }
        paused = nowPaused;
        notifyAll();
    }

    Optional<String> lastError() {
        return Optional.ofNullable(failure).map(Copier::describe);
    }

    Optional<String> lastLoss() {
        return Optional.ofNullable(loss);
    }

    /** Why the topic can no longer be followed, if it cannot. */
    Optional<SqlException> stoppage() {
        return Optional.ofNullable(failure).filter(Copier::isStoppage);
    }

    /** Where the topic's committed records ended when the broker last said so. */
    Offsets brokerEnds() {
        return brokerEnds;
    }

    @Override
    public void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                try (EntryConsumer consumer = new EntryConsumer(topic, topicId)) {
                    follow(consumer);
                } catch (RuntimeException e) {
                    report(e);
                }
                Thread.sleep(RETRY_DELAY.toMillis());
                awaitResumeIfStopped();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** A log that was cut back may grow again, and would then look as if nothing had happened. */
    private synchronized void awaitResumeIfStopped() throws InterruptedException {
        while (stoppage().isPresent()) {
            wait();
        }
    }

    private void follow(EntryConsumer consumer) throws InterruptedException {
        for (int assigned = 0; !Thread.currentThread().isInterrupted(); ) {
            awaitRoom();
            Offsets before = copy.ends();
            if (assigned < consumer.partitionCount()) {
                assigned = assign(consumer, assigned);
            }
            consumer.poll(this::append);
            copy.commit();
            brokerEnds = consumer.ends();
            consumer.trouble()
                    .ifPresentOrElse(
                            trouble -> report(new SqlException(SqlState.CONNECTION_FAILURE, trouble)),
                            this::reportRecovery);
            if (!copy.ends().equals(before)) {
                onGrowth.run();
            }
        }
    }

    private int assign(EntryConsumer consumer, int assigned) {
        copy.growTo(consumer.partitionCount());
        for (int number = assigned; number < copy.partitionCount(); number++) {
            consumer.add(number, Position.atEndOf(copy.partition(number)));
        }
        return copy.partitionCount();
    }

    private void append(int partition, Entry entry) {
        copy.partition(partition).append(entry);
        if (entry.kind() == Entry.Kind.LOST) {
            loss = topic + ", partition " + partition + ": " + entry.describeLoss();
            LOG.warn("{}", loss);
        }
    }

    private void awaitRoom() throws InterruptedException {
        while (!awaitRoom(LAG_INTERVAL)) {
            brokerEnds = topic.ends(topicId);
            failure = null;
        }
        if (copy.isDiskNearlyFull()) {
            throw new SqlException(SqlState.DISK_FULL, topic + " is not being read, because the disk is nearly full");
        }
    }

    private synchronized boolean awaitRoom(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while (paused || copy.bytesFrom(applied) > MAX_AHEAD_BYTES) {
            long left = end - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    private void reportRecovery() {
        if (failure != null) {
            LOG.info("Reading {} again", topic);
            failure = null;
        }
    }

    private void report(RuntimeException cause) {
        SqlException now = SqlException.from(cause);
        SqlException before = failure;
        if (!Thread.currentThread().isInterrupted()
                && (before == null || !now.getMessage().equals(before.getMessage()))) {
            LOG.warn("{}", now.getMessage(), cause instanceof SqlException ? null : cause);
            failure = now;
        }
    }

    private static boolean isStoppage(SqlException failure) {
        return failure.state() == SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
    }

    private static String describe(SqlException failure) {
        return isStoppage(failure) ? failure.getMessage() + ". " + failure.hint() : failure.getMessage();
    }
}
