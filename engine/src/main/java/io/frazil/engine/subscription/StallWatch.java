package io.frazil.engine.subscription;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Setting;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Disconnects a subscriber that leaves rows unread for {@code subscriber_timeout}, which frees all that it holds. */
final class StallWatch {
    private static final long MOST_MILLIS_BETWEEN_LOOKS = 1000;

    private final BooleanSupplier hasUnread;
    private final long timeoutMillis;
    private final Runnable disconnect;
    private volatile long keptUpNanos = System.nanoTime();
    private volatile boolean stopped;

    StallWatch(CatalogEntry relation, BooleanSupplier hasUnread, SessionState session) {
        this.hasUnread = hasUnread;
        timeoutMillis = session.settings().millis(Setting.SUBSCRIBER_TIMEOUT);
        SqlException reason = new SqlException(
                        SqlState.IDLE_SESSION_TIMEOUT,
                        "terminating connection because the subscriber to " + relation.describe() + " stopped reading")
                .withDetail("Rows waited for longer than subscriber_timeout, which is "
                        + session.settings().get(Setting.SUBSCRIBER_TIMEOUT) + ".")
                .withHint("Resume with AS OF the last epoch that you have in full.");
        disconnect = () -> session.listener().disconnect(reason);
    }

    void start() {
        if (timeoutMillis > 0) {
            lookLater();
        }
    }

    /** Says that the subscriber is asking for rows. */
    void reading() {
        keptUpNanos = System.nanoTime();
    }

    void stop() {
        stopped = true;
    }

    private void lookLater() {
        CompletableFuture.delayedExecutor(
                        Math.min(timeoutMillis, MOST_MILLIS_BETWEEN_LOOKS), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::look);
    }

    private void look() {
        if (stopped) {
            return;
        }
        if (!hasUnread.getAsBoolean()) {
            reading();
        }
        if (System.nanoTime() - keptUpNanos > TimeUnit.MILLISECONDS.toNanos(timeoutMillis)) {
            disconnect.run();
        } else {
            lookLater();
        }
    }
}
