package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceOrigin;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a local copy up to date until its thread is interrupted. After any failure it starts again from the copy's end. */
final class Copier implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Copier.class);
    private static final long MAX_AHEAD_BYTES = 64L << 20;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final OutsideTopic topic;
    private final String topicId;
    private final LocalCopy copy;
    private final Runnable onGrowth;
    private Offsets applied;
    private boolean paused;
    private volatile @Nullable String failure;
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
        paused = nowPaused;
        notifyAll();
    }

    Optional<String> lastError() {
        return Optional.ofNullable(failure).or(() -> Optional.ofNullable(loss));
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
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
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
            failure = null;
            if (!copy.ends().equals(before)) {
                onGrowth.run();
            }
        }
    }

    private int assign(EntryConsumer consumer, int assigned) {
        copy.growTo(consumer.partitionCount());
        Map<Integer, Long> starts = new HashMap<>();
        for (int number = assigned; number < copy.partitionCount(); number++) {
            starts.put(number, copy.partition(number).nextOffset());
        }
        consumer.add(starts);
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
        synchronized (this) {
            while (paused || copy.bytesFrom(applied) > MAX_AHEAD_BYTES) {
                wait();
            }
        }
        if (copy.isDiskNearlyFull()) {
            throw new SqlException(SqlState.DISK_FULL, topic + " is not being read, because the disk is nearly full");
        }
    }

    private void report(RuntimeException cause) {
        String message = SqlException.from(cause).getMessage();
        if (!Thread.currentThread().isInterrupted() && !message.equals(failure)) {
            LOG.warn("{}", message, cause instanceof SqlException ? null : cause);
            failure = message;
        }
    }
}
