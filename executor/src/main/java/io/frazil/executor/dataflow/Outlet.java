package io.frazil.executor.dataflow;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import java.util.ArrayList;
import java.util.List;

/** Hands what one worker's copy of a step gives to each of its consumers. */
final class Outlet implements BatchConsumer {
    private final List<BatchConsumer> consumers = new ArrayList<>();
    private long rows;

    void add(BatchConsumer consumer) {
        consumers.add(consumer);
    }

    int consumerCount() {
        return consumers.size();
    }

    /** A consumer that counts its changes as if they had passed through here. */
    BatchConsumer countingFor(BatchConsumer bypass) {
        return batch -> {
            rows += batch.size();
            bypass.accept(batch);
        };
    }

    /** How many changes it has handed on. */
    long rows() {
        return rows;
    }

    @Override
    public void accept(Batch batch) {
        if (!batch.isEmpty()) {
            rows += batch.size();
            for (BatchConsumer consumer : consumers) {
                consumer.accept(batch);
            }
        }
    }
}
