package io.frazil.core.batch;

import io.frazil.core.plan.Expression;

/**
 * A scan of files, which can skip some of them and share out the rest. It is read either itself or through its lanes,
 * and is closed after them.
 */
public interface DivisibleCursor extends BatchCursor {
    /**
     * Allows it to leave out rows for which a condition is not true. It comes before any other call.
     *
     * @param condition over the cursor's columns. What is constant in it has been made a literal, where that is possible
     */
    void restrict(Expression condition);

    /** About how many rows its lanes would share, or 0 if it cannot have lanes. It may take as long as a batch. */
    long divisibleRows();

    /** A cursor, for another thread, that takes pieces of the scan until none is left. Each row comes in one lane. */
    BatchCursor newLane();
}
