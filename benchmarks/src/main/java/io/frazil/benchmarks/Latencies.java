package io.frazil.benchmarks;

import java.util.Arrays;

/** A summary of some delays. */
public record Latencies(double medianMillis, double p99Millis, double worstMillis) {
    public static Latencies of(long[] nanos) {
        long[] sorted = nanos.clone();
        Arrays.sort(sorted);
        return new Latencies(
                sorted[sorted.length / 2] / 1e6,
                sorted[(int) (sorted.length * 0.99)] / 1e6,
                sorted[sorted.length - 1] / 1e6);
    }

    @Override
    public String toString() {
        return "p50 %.1f ms, p99 %.1f ms, worst %.1f ms".formatted(medianMillis, p99Millis, worstMillis);
    }
}
