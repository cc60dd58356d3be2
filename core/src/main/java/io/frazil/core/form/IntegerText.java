package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Utf8;

/** The integer type whose least value is {@code least}. */
record IntegerText(SqlType type, long least) implements TextForm {
    @Override
    public void format(Cell value, Bytes out) {
        Digits.append(value.getLong(), out);
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        int end = offset + length;
        int start = Ascii.skipSpaces(text, offset, end);
        boolean negative = start < end && text[start] == '-';
        int first = start < end && (negative || text[start] == '+') ? start + 1 : start;
        // Summed as a negative number, because the least value has no opposite.
        long value = 0;
        int at = first;
        for (; at < end && Ascii.isDigit(text[at]); at++) {
            long next = value * 10 - (text[at] - '0');
            if (value < Long.MIN_VALUE / 10 || next > 0 || next < least) {
                throw outOfRange(text, offset, length);
            }
            value = next;
        }
        if (at == first || Ascii.skipSpaces(text, at, end) < end) {
            throw Utf8.invalidSyntax(type.toString(), text, offset, length);
        }
        if (!negative && value == least) {
            throw outOfRange(text, offset, length);
        }
        out.setLong(negative ? value : -value);
    }

    private SqlException outOfRange(byte[] text, int offset, int length) {
        return new SqlException(
                SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                "value \"" + Utf8.decode(text, offset, length) + "\" is out of range for type " + type);
    }
}
