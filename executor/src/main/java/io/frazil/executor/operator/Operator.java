package io.frazil.executor.operator;

import io.frazil.core.batch.Batch;

/**
 * Turns changes of its inputs into changes of its output. One thread calls it at a time.
 *
 * <p>In a view, an epoch is any number of {@link #accept} calls, for any inputs in any order, and then {@link
 * #endEpoch}. Changes need not be consolidated, so a count may be negative until the epoch ends. Between epochs all
 * that the operator must remember is in its states, because it may be rebuilt from them at any epoch boundary.
 *
 * <p>An ad-hoc query is a single epoch with positive weights only, in and out. Its inputs are fed one after the other,
 * each up to {@link #endInput}; a join or set operation gets its right input first. The output may throw to abandon
 * the operator, so nothing that it throws may be caught.
 */
public interface Operator {
    /** The {@link #nextDueTime} of an operator that changes only with its input. */
    long NEVER = Long.MAX_VALUE;

    /** Called once in the life of a view or query, inside its first epoch, and not again after recovery. */
    default void initialize() {}

    /** Borrows a batch, which is not empty, of the input at this position of {@code PlanNode.inputs()}. */
    void accept(int input, Batch changes);

    /** Only in an ad-hoc query: this input has given all its rows. */
    default void endInput(int input) {}

    /** Whether ending this epoch may be much work however few rows came, so that it is worth waking every worker. */
    default boolean hasBurstDue() {
        return false;
    }

    /** Every input has given all its changes of this epoch. Emits what is still owed, or leaves it to {@link #resume}. */
    default void endEpoch() {}

    /**
     * Does more of the work that another call left, and returns false once none remains. No other call comes until
     * then. Emitting a large result here, about a batch at a time, lets a query's reader set the pace.
     */
    default boolean resume() {
        return false;
    }

    /** Resumes until no work remains, where no reader sets the pace. */
    default void finishWork() {
        while (resume()) {
            // Each turn emits some of the result.
        }
    }

    /** Only in an ad-hoc query: true once no further row of any input can matter, which stops the inputs. */
    default boolean isSatisfied() {
        return false;
    }

    /** Between epochs: the earliest time, in microseconds, at which the output may change with no input. */
    default long nextDueTime() {
        return NEVER;
    }
}
