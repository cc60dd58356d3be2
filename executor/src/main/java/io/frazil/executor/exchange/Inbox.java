package io.frazil.executor.exchange;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;

/** Puts together full batches for one receiver, from however many pieces. */
record Inbox(Batch batch, BatchConsumer consumer) {
    void take(Batch source, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = Math.min(to, start + Batch.FULL_ROWS - batch.size());
            batch.appendRange(source, start, end);
            if (batch.isFull()) {
                flush();
            }
        }
    }

    void flush() {
        batch.drainTo(consumer);
    }
}
