package io.frazil.benchmarks.nexmark;

import java.time.Duration;

/** A topic that holds the generator's first {@code events}. */
public record Topic(String broker, String name, int partitions, int events) {
    /** Several times slower than any contestant that is making progress. */
    private static final int LEAST_EVENTS_PER_SECOND = 10_000;

    /** How long a contestant may take to start a query and read the whole topic. */
    Duration timeLimit() {
        return Duration.ofMinutes(2).plusSeconds(events / LEAST_EVENTS_PER_SECOND);
    }
}
