package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/**
 * One end of a frame, which follows the current row: at the frame's first row, or just after its last.
 *
 * <p>For each row, call {@link #aim}, then {@link #step} while the edge {@link #lags}, and then {@link #leaveRow}.
 */
interface Edge {
    RowCursor cursor();

    /** Jumps to its place for a row, which becomes the current one. */
    void place(RowCursor row);

    /** Finds its place for the current row, and returns false if that may be behind it, so that it must be placed. */
    default boolean aim(RowCursor row) {
        return true;
    }

    default boolean lags() {
        return false;
    }

    default void step() {
        cursor().next();
    }

    /** The next row becomes the current one. */
    default void leaveRow() {}

    /** Moves to its place for the current row, for a caller that does not want the rows on the way. */
    default void follow(RowCursor row) {
        while (lags()) {
            step();
        }
    }

    /** As the end of a frame: whether it can lie beyond a change for a row that is this many rows before the change. */
    boolean canPass(RowCursor earlier, Bytes changed, long distance);

    /** Whether it can still be short of a change for a row after this one, which is this many rows after the change. */
    boolean canTrail(RowCursor later, Bytes changed, long distance);
}
