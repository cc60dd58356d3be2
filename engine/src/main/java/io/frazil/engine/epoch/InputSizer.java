package io.frazil.engine.epoch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/** Chooses how much input an epoch takes, so that it lasts a few tens of milliseconds whatever the views cost. */
final class InputSizer {
    private static final long TARGET_NANOS = MILLISECONDS.toNanos(25);
    private static final long LEAST_BYTES = 32 << 10;
    private static final long MOST_BYTES = 16 << 20;

    private long bytes = 1 << 20;

    long bytes() {
        return bytes;
    }

    /** Learns from an epoch that read from sources and took {@code nanos} to compute. */
    void observe(long nanos) {
        double factor = Math.max(0.5, Math.min(1.25, (double) TARGET_NANOS / Math.max(1, nanos)));
        bytes = Math.max(LEAST_BYTES, Math.min(MOST_BYTES, (long) (bytes * factor)));
    }
}
