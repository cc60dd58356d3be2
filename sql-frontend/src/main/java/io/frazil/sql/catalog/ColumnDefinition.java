package io.frazil.sql.catalog;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a relation.
 *
 * @param hidden whether statements can neither see nor name it
 * @param defaultValue the text of its default expression
 * @param generated the text of the expression that computes it from the other columns
 */
public record ColumnDefinition(
        String name,
        SqlType type,
        boolean notNull,
        boolean hidden,
        @Nullable String defaultValue,
        @Nullable String generated) {
    /** The last column, and the key, of a table without a primary key. INSERT leaves it null for the engine to fill. */
    public static final ColumnDefinition ROW_ID = new ColumnDefinition("_row_id", SqlType.INT8, true, true, null, null);

    public static ColumnDefinition of(Field field) {
        return new ColumnDefinition(field.name(), field.type(), false, false, null, null);
    }

    public Field field() {
        return new Field(name, type);
    }
}
