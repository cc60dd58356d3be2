package io.frazil.core.plan;

/**
 * What one operator of a plan has done, on all its workers together.
 *
 * @param rows how many it has given
 * @param nanos its own time, without that of its inputs and consumers
 */
public record Measure(long rows, long nanos, long stateBytes) {}
