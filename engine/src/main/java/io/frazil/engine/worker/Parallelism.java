package io.frazil.engine.worker;

/**
 * How much of the machine the engine uses.
 *
 * @param workers how many threads share the work of an epoch, the loop's own included
 * @param leastRows the fewest rows for which another thread is woken, unless rows prove costly
 */
public record Parallelism(int workers, int leastRows) {
    /** Waking a thread takes about as long as a few hundred rows. */
    private static final int USUAL_LEAST_ROWS = 2048;

    public static Parallelism of(int workers) {
        return new Parallelism(workers, USUAL_LEAST_ROWS);
    }
}
