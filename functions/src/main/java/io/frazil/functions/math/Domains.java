package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Where roots, logarithms and powers are defined, for floats and numerics alike. Each check takes only a value's sign. */
final class Domains {
    private Domains() {}

    static void checkSquareRoot(double sign) {
        if (sign < 0) {
            throw new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION, "cannot take square root of a negative number");
        }
    }

    static void checkLogarithm(double sign) {
        if (sign <= 0) {
            throw new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_LOGARITHM,
                    "cannot take logarithm of " + (sign == 0 ? "zero" : "a negative number"));
        }
    }

    static void checkPower(double baseSign, double exponentSign, boolean wholeExponent) {
        if (baseSign == 0 && exponentSign < 0) {
            throw new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION, "zero raised to a negative power is undefined");
        }
        if (baseSign < 0 && !wholeExponent) {
            throw new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
                    "a negative number raised to a non-integer power yields a complex result");
        }
    }
}
