package io.frazil.functions.regex;

/** Which matches a scan reports the ends of. */
enum Goal {
    /** Those that start where the scan does. */
    ANCHORED,

    /** Those that start anywhere. */
    ANYWHERE,

    /** Ever better ones: the last starts first, and is the longest that does. */
    LEFTMOST_LONGEST,

    /** Ever better ones: the last starts first, and is the shortest that does. */
    LEFTMOST_SHORTEST;

    boolean isLeftmost() {
        return this == LEFTMOST_LONGEST || this == LEFTMOST_SHORTEST;
    }
}
