package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;

/** Finds the rows for which a condition is true. */
public final class Selector {
    Selector() {}

    /**
     * Hands on the rows of {@code input} that pass, if there are any, in one batch. A row that fails is left out. If
     * that ends the query, the rows before it are handed on first.
     */
    public void filter(Batch input, BatchConsumer output) {
        throw new UnsupportedOperationException();
    }
}
