package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.epoch.Moments;
import io.frazil.engine.pipeline.Moment;
import io.frazil.store.RunCensus;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Bounds the memory that open cursors and REPEATABLE READ transactions keep. Each holds a moment, and so the changes that
 * were then in memory, long after the store has written them. Once those of the newer readers take a quarter of the
 * budget, a reader that needs yet more loses its connection. So one reader alone may take as long as it likes.
 *
 * <p>Only a new reader can keep anything more, so it is new readers that check. Thread-safe.
 */
public final class OldReaders {
    private static final long CHECK_PERIOD_MICROS = 200_000;

    private final Moments moments;
    private final long limitBytes;
    private final Set<Hold> holds = ConcurrentHashMap.newKeySet();
    private volatile long checkedTime;

    /** One reader's reference to a moment. */
    final class Hold implements AutoCloseable {
        final Moment moment;
        private final SessionState session;

        private Hold(Moment moment, SessionState session) {
            this.moment = moment;
            this.session = session;
        }

        @Override
        public void close() {
            holds.remove(this);
            moment.close();
        }
    }

    public OldReaders(Moments moments, long budgetBytes) {
        this.moments = moments;
        limitBytes = budgetBytes / 4;
    }

    /** Takes another reference to a moment that the caller holds. */
    Hold hold(Moment moment, SessionState session) {
        // A check costs as much as listing the relations, so under a stream of epochs it is not made for each.
        long time = moment.stamp().time();
        if (time - checkedTime > CHECK_PERIOD_MICROS && holds.size() > 1) {
            session.checkMayBlock();
            checkedTime = time;
            endOldest();
        }
        Hold hold = new Hold(moment.retain(), session);
        holds.add(hold);
        return hold;
    }

    private void endOldest() {
        RunCensus census = new RunCensus();
        try (Moment newest = moments.acquire()) {
            newest.addTo(census);
        }
        List<Hold> newestFirst = holds.stream()
                .sorted(Comparator.comparingLong(hold -> -hold.moment.stamp().number()))
                .toList();
        long kept = 0;
        boolean ending = false;
        Moment previous = null;
        for (Hold hold : newestFirst) {
            if (!ending && !hold.moment.equals(previous)) {
                long more = hold.moment.addTo(census);
                ending = more > 0 && kept > limitBytes;
                kept += more;
                previous = hold.moment;
            }
            if (ending && holds.remove(hold)) {
                hold.session.listener().disconnect(tooOld());
            }
        }
    }

    private static SqlException tooOld() {
        return new SqlException(SqlState.SNAPSHOT_TOO_OLD, "terminating connection because its snapshot is too old")
                .withDetail("Open cursors and transactions kept too many old rows in memory, and this was the oldest.")
                .withHint("Close cursors and end transactions sooner, or start the server with more --memory.");
    }
}
