package io.frazil.iceberg;

import org.jspecify.annotations.Nullable;

/**
 * What system views show of a sink.
 *
 * @param lastError why the sink is not running, if it is not
 * @param rows how many rows the sink has taken in published epochs
 * @param committed the epoch, rows and source offsets of the last commit
 * @param spooledBytes the size of what is not yet committed
 */
public record SinkStatus(State state, @Nullable String lastError, long rows, Marker committed, long spooledBytes) {
    /** Whether commits are going through. */
    public enum State {
        RUNNING,
        /** The last commit failed, and will be tried again. */
        RETRYING,
        /** The table is not as this sink left it, so the sink will not write to it. */
        STOPPED
    }
}
