package io.frazil.core.session;

import io.frazil.core.batch.BatchCursor;

/** Rows that arrive over time, so that {@link #next} may wait. Whoever sends them on flushes before it does. */
public interface LiveCursor extends BatchCursor {
    /**
     * Waits at most {@code nanos} for {@link #next} to have an outcome at hand, and returns whether it has. Like that
     * call, it ends the validity of the last batch.
     */
    boolean awaitReady(long nanos);

    /** Whether the next call of {@code cursor}, which may be of any kind, would have to wait for rows to arrive. */
    static boolean wouldWait(BatchCursor cursor) {
        return cursor instanceof LiveCursor live && !live.awaitReady(0);
    }
}
