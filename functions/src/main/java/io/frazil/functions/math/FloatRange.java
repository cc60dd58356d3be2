package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Checks that a float became infinite, or zero, only where the exact result is. */
public final class FloatRange {
    private FloatRange() {}

    /** Rounds to a real, refusing what a real would hold only as an infinity or as zero. */
    public static double float4(double value) {
        return nonzero(finite((float) value, value, 0), value != 0);
    }

    /** Refuses an infinite result of operands that are both finite. */
    static double finite(double result, double left, double right) {
        if (Double.isInfinite(result) && !Double.isInfinite(left) && !Double.isInfinite(right)) {
            throw overflow();
        }
        return result;
    }

    /** Refuses a result of zero if the exact one is not. */
    static double nonzero(double result, boolean exactIsNonzero) {
        if (result == 0 && exactIsNonzero) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: underflow");
        }
        return result;
    }

    public static SqlException overflow() {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow");
    }
}
