package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Checks that a result fits an integer type. */
public final class IntegerRange {
    private IntegerRange() {}

    public static long int2(long value) {
        if (value != (short) value) {
            throw outOfRange("smallint");
        }
        return value;
    }

    public static long int4(long value) {
        if (value != (int) value) {
            throw outOfRange("integer");
        }
        return value;
    }

    public static SqlException int8Overflow() {
        return outOfRange("bigint");
    }

    public static SqlException outOfRange(String typeName) {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, typeName + " out of range");
    }
}
