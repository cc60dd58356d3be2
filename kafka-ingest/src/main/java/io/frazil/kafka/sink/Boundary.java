package io.frazil.kafka.sink;

/**
 * The end of an epoch that has messages.
 *
 * @param position where the spool goes on after them
 * @param messages how many the sink has had up to there
 */
record Boundary(long epoch, long position, long messages) {
    static final Boundary START = new Boundary(-1, 0, 0);
}
