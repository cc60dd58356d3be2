package io.frazil.functions.conditional;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.functions.Scalar;

/** Turns the condition of a CHECK constraint into its error. A null condition passes. */
public final class CheckConstraint {
    private CheckConstraint() {}

    @Scalar(value = "$check(bool, text, text) -> bool", acceptsNull = true)
    public static boolean check(Cell condition, Bytes table, Bytes constraint) {
        if (!condition.isNull() && !condition.getBoolean()) {
            throw new SqlException(
                    SqlState.CHECK_VIOLATION,
                    "new row for relation \"" + table + "\" violates check constraint \"" + constraint + "\"");
        }
        return true;
    }
}
