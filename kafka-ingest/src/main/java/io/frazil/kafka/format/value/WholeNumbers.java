package io.frazil.kafka.format.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;

/** Reads an integer type from any spelling of a whole number, such as {@code 1000.0} or {@code 1e3}. It never rounds. */
public final class WholeNumbers {
    private final String typeName;
    private final long greatest;
    private final Decimal number = new Decimal();

    public WholeNumbers(SqlType type) {
        typeName = type.toString();
        greatest = switch (type.kind()) {
            case INT2 -> Short.MAX_VALUE;
            case INT4 -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    public long greatest() {
        return greatest;
    }

    public long parse(byte[] text, int start, int length) {
        if (!isWhole(text, start, length)) {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "a whole number is expected");
        }
        return number.toLong(-greatest - 1, greatest, typeName);
    }

    /** Returns a number that the type can hold, and refuses any other. */
    public long check(long value) {
        return number.set(value).toLong(-greatest - 1, greatest, typeName);
    }

    private boolean isWhole(byte[] text, int start, int length) {
        try {
            number.parse(text, start, length);
        } catch (SqlException notANumber) {
            return false;
        }
        return number.isFinite() && number.trimScale().scale() == 0;
    }
}
