package io.frazil.core.form;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;

/**
 * Bytes that compare, unsigned, as their values do in SQL. SQL-equal values, such as 1.0 and 1.00, get the same bytes,
 * so a key cannot be decoded. No key is a prefix of another, so keys concatenate. The integer types share one form, as
 * do the floats and the others of one {@code keyFamily}, and modifiers make no difference.
 *
 * <p>An instance may hold scratch space, so it serves one thread.
 */
public interface KeyForm {
    static KeyForm of(SqlType type, boolean descending, boolean nullsFirst) {
        return new KeyEncoder(type, descending, nullsFirst);
    }

    /** The form with nulls last. */
    static KeyForm ascending(SqlType type) {
        return of(type, false, false);
    }

    /** Whether values of {@code type} with the same key always have the same bits, unlike 1.0 and 1.00. */
    static boolean isExact(SqlType type) {
        return switch (type.kind()) {
            case FLOAT4, FLOAT8, INTERVAL, JSONB, STRUCT -> false;
            case NUMERIC, BPCHAR -> type.hasPrecision();
            case ARRAY -> isExact(type.element());
            default -> true;
        };
    }

    /** Appends the key of a value, which may be null. */
    void write(Cell value, Bytes out);

    /** Appends the key of a value, which may be null. */
    void write(Column column, int row, Bytes out);
}
