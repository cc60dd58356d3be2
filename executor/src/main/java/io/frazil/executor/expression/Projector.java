package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;

/** Computes one column for each of some expressions. */
public final class Projector {
    Projector() {}

    /**
     * Hands on the results for the rows of {@code input}, in order and with their weights: in one batch, unless they are
     * very large. A row that fails is left out. If that ends the query, the rows before it are handed on first.
     */
    public void project(Batch input, BatchConsumer output) {
        throw new UnsupportedOperationException();
    }
}
