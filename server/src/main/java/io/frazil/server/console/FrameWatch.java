package io.frazil.server.console;

import com.google.common.collect.Comparators;
import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Sends the first rows of a relation whenever SUBSCRIBE says that it has changed.
 *
 * <p>The rows are queried rather than summed from the changes. When one of the first rows goes, the next takes its place,
 * and only who holds the whole relation knows which that is. This way neither side holds more than one frame, and a page
 * that reconnects needs only the next one.
 */
final class FrameWatch extends Watch {
    private static final int MOST_ROWS = 500;
    private static final Duration POLLING = Duration.ofSeconds(2);

    /** A watch rests this many times as long as its query took, so that a large relation does not take a core. */
    private static final int REST = 9;

    /** Well within {@code subscriber_timeout}. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private Duration lastQuery = Duration.ZERO;

    FrameWatch(int number, Watched relation, ConsoleSession session, EventStream events) {
        super(number, relation, session, events);
    }

    @Override
    void follow() {
        try (Outcome changes = subscribe()) {
            sendFrame(changes == null);
            boolean keepsUp = true;
            while (changes != null && keepsUp && !events.isStopped()) {
                if (isChange(changes.poll(PACE.toNanos()))) {
                    keepsUp = skipWaiting(changes);
                    if (keepsUp) {
                        sendFrame(false);
                    }
                }
            }
        }
    }

    /** Gives null for a relation that cannot be subscribed to, such as a plain view or a sink. */
    private @Nullable Outcome subscribe() {
        try {
            return session.execute(relation.subscribe(null));
        } catch (SqlException e) {
            if (e.state() != SqlState.FEATURE_NOT_SUPPORTED) {
                throw e;
            }
            session.fail(e);
            return null;
        }
    }

    private static boolean isChange(@Nullable Batch batch) {
        return batch != null && batch.column(DIFF).getLong(0) != 0;
    }

    /** Returns false if there are so many changes that it is cheaper to subscribe anew. */
    private static boolean skipWaiting(Outcome changes) {
        long started = System.nanoTime();
        while (changes.poll(0) != null) {
            if (System.nanoTime() - started > READING.toNanos()) {
                return false;
            }
        }
        return true;
    }

    private void sendFrame(boolean polled) {
        long started = System.nanoTime();
        Event.Frame frame;
        try (Outcome first = session.execute(relation.select(MOST_ROWS + 1))) {
            frame = new Event.Frame(number, first.columns(), first.read(MOST_ROWS), first.isTruncated(), polled);
        }
        session.commit();
        Duration query = Duration.ofNanos(System.nanoTime() - started);
        // One slow query, such as the first, which also plans, says nothing of the relation's size.
        Duration rest = Comparators.min(Comparators.min(query, lastQuery).multipliedBy(REST), LONGEST_REST);
        lastQuery = query;
        events.send(frame);
        events.pause(Comparators.max(rest, polled ? POLLING : PACE));
    }
}
