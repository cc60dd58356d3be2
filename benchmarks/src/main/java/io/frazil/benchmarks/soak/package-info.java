/**
 * A long run of everything at once, under {@code kill -9}. Each client is a {@link io.frazil.benchmarks.soak.Client} that
 * knows what it was promised and throws when the server breaks that. {@link io.frazil.benchmarks.soak.Gauges} watches
 * what the server uses.
 */
package io.frazil.benchmarks.soak;
