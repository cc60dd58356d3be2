package io.frazil.executor.join;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;

/** A row of one side, in a batch or in state. */
sealed interface JoinRow permits ArrivingRow, KeptRows {
    /** The key form of the range column, which is empty if there is no range. */
    Bytes rangeKey();

    /** Appends the values to the columns of {@code target} from {@code first} on. */
    void appendTo(Batch target, int first);

    /** As {@link #appendTo}, but only to the columns of {@code target} that are {@code wanted}. */
    void appendSomeTo(Batch target, int first, boolean[] wanted);
}
