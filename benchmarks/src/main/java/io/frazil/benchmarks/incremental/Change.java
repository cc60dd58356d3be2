package io.frazil.benchmarks.incremental;

/** What happens in a measured epoch. */
enum Change {
    /** Random facts get new values. */
    UPDATE_FACTS,
    /** Random dimensions get new values. */
    UPDATE_DIMENSIONS,
    /** Facts are added after all others. */
    APPEND_FACTS,
    /** The clock moves on by one fact's worth for each changed row. */
    PASS_TIME
}
