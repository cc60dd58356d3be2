package io.frazil.kafka.sink;

import org.jspecify.annotations.Nullable;

/**
 * All that is needed to send some messages again in just the same way.
 *
 * @param first the number of the first message, counted from 0
 * @param millis when it was first tried
 * @param producer null for an outside broker
 */
record Round(long first, int count, long millis, @Nullable Producer producer) {
    /** As whom a round is written to Frazil's own topic, and how many partitions that had. */
    record Producer(long id, short epoch, int partitions) {}

    long end() {
        return first + count;
    }
}
