package io.frazil.sql.syntax;

import org.jspecify.annotations.Nullable;

/** {@code [[database.]schema.]name}. */
public record QualifiedName(
        @Nullable String database, @Nullable String schema, String name, int position) {
    public static QualifiedName of(String name, int position) {
        return new QualifiedName(null, null, name, position);
    }

    /** The name as messages show it. */
    @Override
    public String toString() {
        return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + name;
    }
}
