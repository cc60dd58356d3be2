package io.frazil.functions.math;

/**
 * Scratch space, for one thread, in which a function is computed to about 70 bits so that it is rounded only once.
 *
 * <p>The C library under PostgreSQL all but always gives the nearest double. Java's functions are often one step away,
 * even for {@code exp(1)}, and those of {@link Math} differ between processors.
 */
abstract class DoubleDouble {
    /** The value is the exact sum of this and {@link #low}. */
    double high;

    double low;

    final void setSum(double left, double right) {
        high = left + right;
        low = FloatRounding.errorOfSum(left, right, high);
    }
}
