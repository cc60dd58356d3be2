package io.frazil.server.console;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Duration;

/** Follows one relation until its stream is stopped. After an error it tries again, since a view may heal. */
abstract class Watch implements Runnable {
    /** The columns that a subscription puts before the relation's own. */
    static final int EPOCH = 0;

    static final int DIFF = 1;
    static final int FIRST_COLUMN = 2;

    /** The least time between two events. */
    static final Duration PACE = Duration.ofMillis(250);

    /** How long changes are read before the page is told of them. */
    static final Duration READING = Duration.ofMillis(100);

    private static final Duration RETRY = Duration.ofSeconds(1);

    final int number;
    final Watched relation;
    final ConsoleSession session;
    final EventStream events;

    Watch(int number, Watched relation, ConsoleSession session, EventStream events) {
        this.number = number;
        this.relation = relation;
        this.session = session;
        this.events = events;
    }

    /** Sends events for as long as one subscription serves. */
    abstract void follow();

    /** The subscription cannot go on from where it was, and the next must start from now. */
    void lostPlace() {}

    @Override
    public final void run() {
        while (!events.isStopped()) {
            try {
                follow();
            } catch (RuntimeException e) {
                SqlException error = session.fail(e);
                lostPlace();
                if (error.state() == SqlState.SNAPSHOT_TOO_OLD) {
                    events.pause(PACE);
                } else {
                    events.send(new Event.Unreadable(number, Event.Failure.of(error.withoutPosition())));
                    events.pause(RETRY);
                }
            }
        }
    }
}
