package io.frazil.engine.pipeline;

/**
 * Names an epoch.
 *
 * @param time what {@code now()} is in views, in microseconds since 1970. Like the number, it always rises
 */
public record Stamp(long number, long time) {}
