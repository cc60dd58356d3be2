package io.frazil.pgwire;

import io.frazil.core.batch.Batch;

/** Writes one row of a batch as one message. */
@FunctionalInterface
interface RowWriter {
    void write(Batch batch, int row);
}
