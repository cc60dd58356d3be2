package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;

/** Takes the changes of the relations that a plan scans. It never throws: its failure is its own. */
interface Dependant {
    /** The input on which the errors of upstream views arrive, as {@link RowErrors}. */
    int ERRORS = -1;

    /** Borrows changes for the scan at index {@code input}. */
    void accept(int input, Batch changes);
}
