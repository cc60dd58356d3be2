package io.frazil.kafka.topic;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Slows a topic's producers to the pace of its readers, by holding back the answers for batches that are already
 * durable. A reader counts only once it has caught up, so one that is working through history slows nobody. An answer is
 * held for a time that is bounded by its batch's size, so a reader that has stopped does not make producers time out.
 */
public final class Pacing {
    static final long MAX_LAG_BYTES = 64L << 20;

    private static final int SLOWEST_BYTES_PER_MILLISECOND = 256;
    private static final long MAX_DELAY_MILLISECONDS = 5000;
    private static final long NOT_CAUGHT_UP = Long.MAX_VALUE;

    private final LongSupplier totalBytes;
    private final Set<Follower> followers = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> releases = ConcurrentHashMap.newKeySet();

    Pacing(LongSupplier totalBytes) {
        this.totalBytes = totalBytes;
    }

    Follower follow() {
        Follower follower = new Follower();
        followers.add(follower);
        return follower;
    }

    boolean isFollowed() {
        return !followers.isEmpty();
    }

    /** Completes when a batch of this size may be answered. */
    CompletableFuture<Void> delay(int batchBytes) {
        if (!isLagging()) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> delay = new CompletableFuture<>();
        Runnable release = () -> delay.complete(null);
        releases.add(release);
        releaseUnlessLagging();
        long limit = Math.min(MAX_DELAY_MILLISECONDS, batchBytes / SLOWEST_BYTES_PER_MILLISECOND);
        return delay.completeOnTimeout(null, limit, TimeUnit.MILLISECONDS).thenRun(() -> releases.remove(release));
    }

    private boolean isLagging() {
        long total = totalBytes.getAsLong();
        return followers.stream().anyMatch(follower -> total - follower.readBytes > MAX_LAG_BYTES);
    }

    private void releaseUnlessLagging() {
        if (!releases.isEmpty() && !isLagging()) {
            releases.forEach(Runnable::run);
        }
    }

    /** One reader of the topic. */
    public final class Follower implements AutoCloseable {
        private volatile long readBytes = NOT_CAUGHT_UP;

        private Follower() {}

        /** Says how many of the topic's durable bytes are still to be read. */
        public void report(long lagBytes) {
            if (readBytes != NOT_CAUGHT_UP || lagBytes <= MAX_LAG_BYTES) {
                readBytes = totalBytes.getAsLong() - lagBytes;
                releaseUnlessLagging();
            }
        }

        /** Slows nobody until it has caught up again. */
        public void fallBehind() {
            readBytes = NOT_CAUGHT_UP;
            releaseUnlessLagging();
        }

        @Override
        public void close() {
            followers.remove(this);
            releaseUnlessLagging();
        }
    }
}
