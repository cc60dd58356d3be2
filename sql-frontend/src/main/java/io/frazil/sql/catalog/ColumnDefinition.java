package io.frazil.sql.catalog;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column of a relation.
 *
 * @param hidden whether statements can neither see nor name it
 * @param defaultValue the text of its default expression
 * @param sequence what numbers it. The default of a serial column is then only for show
 * @param generated the text of the expression that computes it from the other columns
 */
public record ColumnDefinition(
        String name,
        SqlType type,
        boolean notNull,
        boolean hidden,
        @Nullable String defaultValue,
        @Nullable String generated,
        @Nullable Sequence sequence) {
    /** The key of a table without a primary key. INSERT leaves it null for the engine to fill. */
    public static final ColumnDefinition ROW_ID = new ColumnDefinition("_row_id", SqlType.INT8, true, true, null, null);

    public ColumnDefinition(
            String name,
            SqlType type,
            boolean notNull,
            boolean hidden,
            @Nullable String defaultValue,
            @Nullable String generated) {
        this(name, type, notNull, hidden, defaultValue, generated, null);
    }

    public static ColumnDefinition of(Field field) {
        return new ColumnDefinition(field.name(), field.type(), false, false, null, null);
    }

    public ColumnDefinition withName(String newName) {
        return new ColumnDefinition(newName, type, notNull, hidden, defaultValue, generated, sequence);
    }

    public ColumnDefinition withNotNull(boolean required) {
        return new ColumnDefinition(name, type, required, hidden, defaultValue, generated, sequence);
    }

    public ColumnDefinition withDefault(@Nullable String newDefault) {
        return new ColumnDefinition(name, type, notNull, hidden, newDefault, generated, sequence);
    }

    public ColumnDefinition withSequence(@Nullable Sequence newSequence) {
        return new ColumnDefinition(name, type, notNull, hidden, defaultValue, generated, newSequence);
    }

    public boolean isIdentity() {
        return sequence != null && sequence.kind() != Sequence.Kind.SERIAL;
    }

    /** Whether INSERT and UPDATE can give it only its default. */
    public boolean isGeneratedAlways() {
        return generated != null || (sequence != null && sequence.kind() == Sequence.Kind.ALWAYS);
    }

    public ColumnDefinition withType(SqlType newType) {
        return new ColumnDefinition(name, newType, notNull, hidden, defaultValue, generated, sequence);
    }

    /** What holds the place of this column once it has been dropped. */
    public ColumnDefinition dropped() {
        return new ColumnDefinition("", type, false, true, null, null);
    }

    public boolean isDropped() {
        return hidden && name.isEmpty();
    }

    ColumnDefinition mapExpressions(UnaryOperator<String> change) {
        return new ColumnDefinition(
                name,
                type,
                notNull,
                hidden,
                defaultValue,
                generated == null ? null : change.apply(generated),
                sequence);
    }

    /** Whether a row that does not name it gets anything but null. */
    public boolean hasDefault() {
        return defaultValue != null || sequence != null;
    }

    public Field field() {
        return new Field(name, type);
    }
}
