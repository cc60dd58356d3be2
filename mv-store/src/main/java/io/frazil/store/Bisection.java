package io.frazil.store;

import java.util.function.IntPredicate;

/** Binary search. */
final class Bisection {
    private Bisection() {}

    /** The first number from {@code from} on of which {@code reached} holds, as it must of all later ones; or {@code to}. */
    static int first(int from, int to, IntPredicate reached) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (reached.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
