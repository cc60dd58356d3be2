package io.frazil.engine.epoch;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Hands the newest published moment to readers, without a lock. Thread-safe. */
public final class Moments {
    private static final long LOOK_AGAIN_NANOS = 1_000_000_000;

    private record Published(Moment moment, CompletableFuture<Void> superseded) {}

    private volatile Published newest;

    Moments(Moment first) {
        newest = new Published(first, new CompletableFuture<>());
    }

    /** The newest moment, which the caller closes. */
    public Moment acquire() {
        return acquirePublished().moment;
    }

    /** The catalog of the newest moment. */
    public CatalogState catalog() {
        return newest.moment.catalog();
    }

    /** Waits for a moment of which {@code wanted} holds, or returns false once {@code limit} has passed. */
    public boolean await(Predicate<Moment> wanted, Duration limit, Cancellation cancellation) {
        long started = System.nanoTime();
        for (long left = limit.toNanos(); left > 0; left = limit.toNanos() - (System.nanoTime() - started)) {
            Published current = acquirePublished();
            try (Moment moment = current.moment) {
                if (wanted.test(moment)) {
                    return true;
                }
            }
            cancellation.check();
            cancellation.await(
                    current.superseded.copy().completeOnTimeout(null, Math.min(left, LOOK_AGAIN_NANOS), NANOSECONDS));
        }
        return false;
    }

    private Published acquirePublished() {
        while (true) {
            Published current = newest;
            if (current.moment.tryRetain()) {
                return current;
            }
            if (current.equals(newest)) {
                throw shuttingDown();
            }
        }
    }

    /** The newest moment, for the loop, whose own reference it is. */
    Moment last() {
        return newest.moment;
    }

    void publish(Moment moment) {
        Published previous = newest;
        newest = new Published(moment, new CompletableFuture<>());
        previous.moment.close();
        previous.superseded.complete(null);
    }

    void close() {
        newest.moment.close();
        newest.superseded.completeExceptionally(shuttingDown());
    }

    static SqlException shuttingDown() {
        return new SqlException(SqlState.ADMIN_SHUTDOWN, "the server is shutting down");
    }
}
