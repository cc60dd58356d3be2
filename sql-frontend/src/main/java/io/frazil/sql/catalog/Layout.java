package io.frazil.sql.catalog;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns and constraints of a relation, as plain data that can be stored.
 *
 * @param key columns whose values are distinct among the rows, or none if there are no such columns
 * @param keyName the name of the constraint, if the key is a declared primary key
 */
public record Layout(
        List<ColumnDefinition> columns,
        List<Integer> key,
        @Nullable String keyName,
        List<Check> checks) {
    /** A CHECK constraint, with the text of its condition. */
    public record Check(String name, String condition) {}

    /** Ordinary columns without constraints. */
    public static Layout of(List<Field> fields, List<Integer> key) {
        return new Layout(fields.stream().map(ColumnDefinition::of).toList(), key, null, List.of());
    }

    /** The types of all columns, hidden ones included. */
    public List<SqlType> types() {
        return columns.stream().map(ColumnDefinition::type).toList();
    }
}
