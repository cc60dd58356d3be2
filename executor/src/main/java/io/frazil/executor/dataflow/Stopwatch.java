package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;

/** Adds up the time of one worker's copy of an operator. It reads the clock around batches, never rows. */
final class Stopwatch {
    private long nanos;

    void start() {
        nanos -= System.nanoTime();
    }

    void stop() {
        nanos += System.nanoTime();
    }

    /** Only while it is stopped. */
    long nanos() {
        return nanos;
    }

    /** An output whose time is not the operator's. */
    BatchConsumer excluding(BatchConsumer output) {
        return changes -> {
            stop();
            output.accept(changes);
            start();
        };
    }
}
