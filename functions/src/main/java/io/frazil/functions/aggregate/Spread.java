package io.frazil.functions.aggregate;

/**
 * Which measure of spread an aggregate's name asks for.
 *
 * @param sample whether the values are a sample, as opposed to the whole population
 * @param root whether it is the standard deviation, as opposed to the variance
 */
record Spread(boolean sample, boolean root) {
    static Spread named(String name) {
        return new Spread(!name.endsWith("_pop"), name.startsWith("stddev"));
    }

    /** What the sum of squared deviations is divided by. There is no result unless it is positive. */
    long degreesOfFreedom(long count) {
        return sample ? count - 1 : count;
    }
}
