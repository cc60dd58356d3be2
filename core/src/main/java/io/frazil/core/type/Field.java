package io.frazil.core.type;

import java.util.List;

/** A named, typed slot: a column of a relation or a member of a struct. */
public record Field(String name, SqlType type) {
    public static List<SqlType> types(List<Field> fields) {
        return fields.stream().map(Field::type).toList();
    }
}
