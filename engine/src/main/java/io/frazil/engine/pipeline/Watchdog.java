package io.frazil.engine.pipeline;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Fails a view that holds up an epoch without end, such as by expanding one row into trillions. The epoch is already in
 * the journal, so otherwise no statement could drop the view and no restart would finish. Thread-safe.
 *
 * <p>Operators check in all the time, and the time since anyone last did is charged to the one who does. So a view is
 * not blamed for another that it feeds or waits for.
 */
public final class Watchdog {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** A longer silence means that the loop was idle, the machine asleep or the clock set. */
    private static final long LONGEST_CHARGE_MILLIS = 1000;

    private final Clock clock;
    private final AtomicLong lastCheck = new AtomicLong();

    public Watchdog(Clock clock) {
        this.clock = clock;
    }

    /** The time that one view has spent in the current epoch. */
    final class Account {
        private final AtomicLong spentMillis = new AtomicLong();

        void beginEpoch() {
            spentMillis.set(0);
        }

        void check() {
            long now = clock.millis();
            if (now == lastCheck.get()) {
                return;
            }
            long charge = Math.max(0, Math.min(LONGEST_CHARGE_MILLIS, now - lastCheck.getAndSet(now)));
            if (spentMillis.addAndGet(charge) > LIMIT.toMillis()) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "one change kept it busy, and all other views waiting, for " + LIMIT.toMinutes() + " minutes");
            }
        }
    }

    Account newAccount() {
        return new Account();
    }
}
