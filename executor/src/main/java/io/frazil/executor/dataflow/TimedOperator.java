package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.executor.operator.Operator;

/** An operator of a view, which finishes its work in each call, with the stopwatch that its outputs pause. */
record TimedOperator(Operator operator, Stopwatch stopwatch) {
    BatchConsumer input(int position) {
        return changes -> {
            stopwatch.start();
            operator.accept(position, changes);
            finish();
        };
    }

    void initialize() {
        stopwatch.start();
        operator.initialize();
        finish();
    }

    void endEpoch() {
        stopwatch.start();
        operator.endEpoch();
        finish();
    }

    private void finish() {
        operator.finishWork();
        stopwatch.stop();
    }
}
