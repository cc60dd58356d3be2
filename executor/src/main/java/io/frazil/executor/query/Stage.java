package io.frazil.executor.query;

import io.frazil.core.batch.BatchConsumer;

/** A running subtree of a query. */
interface Stage {
    /** Does a little work, which may push rows to the stage's output, and returns false if it was the last. */
    boolean step();

    /** A compiled subtree. */
    @FunctionalInterface
    interface Factory {
        /** The scope frees whatever the stage holds. The output may be given empty batches. */
        Stage open(Scope scope, BatchConsumer output);
    }
}
