package io.frazil.sql.binder;

/**
 * A WATERMARK clause: the greatest value of a column, less a delay.
 *
 * @param delay in microseconds for a timestamp, and in days for a date
 */
public record BoundWatermark(int column, long delay) {}
