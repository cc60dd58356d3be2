package io.frazil.engine.epoch;

import java.time.Duration;

/** How the loop keeps up. Each kind of event is told by one thread at a time, and any thread may read. */
public final class Pace {
    /** How often something has happened since the server started, and how long all of that took. */
    public record Tally(long count, long nanos) {
        private Tally with(long began) {
            return new Tally(count + 1, nanos + System.nanoTime() - began);
        }
    }

    private volatile Tally epochs = new Tally(0, 0);
    private volatile Tally checkpoints = new Tally(0, 0);
    private volatile long behindSince;
    private volatile boolean behind;

    public Tally epochs() {
        return epochs;
    }

    public Tally checkpoints() {
        return checkpoints;
    }

    /** The time since the loop took up work that is not all visible yet, or zero if there is none. */
    public Duration staleness() {
        return behind ? Duration.ofNanos(-behindSince + System.nanoTime()) : Duration.ZERO;
    }

    /** Returns the time to give to {@link #epochPublished}. */
    long epochBegins() {
        long now = System.nanoTime();
        if (!behind) {
            behindSince = now;
            behind = true;
        }
        return now;
    }

    void epochPublished(long began) {
        epochs = epochs.with(began);
    }

    /** All that was waiting when the loop last looked is visible. */
    void caughtUp() {
        behind = false;
    }

    void checkpointDurable(long began) {
        checkpoints = checkpoints.with(began);
    }
}
