package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.syntax.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Shorthands for errors that point into the statement. */
final class Errors {
    private Errors() {}

    static SqlException at(int position, SqlState state, String message) {
        return new SqlException(state, message).at(position);
    }

    static SqlException unsupported(int position, String feature) {
        return SqlException.unsupported(feature).at(position);
    }

    /** Runs {@code step}, and points an error of it at {@code position} unless it points somewhere already. */
    static <T> T pointingAt(int position, Supplier<T> step) {
        try {
            return step.get();
        } catch (SqlException e) {
            throw e.at(position);
        }
    }

    static String quote(Object name) {
        return "\"" + name + "\"";
    }

    static String show(SqlType type) {
        return type.withoutModifiers().toString();
    }

    static void refuseRepeatedColumns(List<Name> names) {
        Set<String> seen = new HashSet<>();
        for (Name name : names) {
            if (!seen.add(name.text())) {
                throw at(
                        name.position(),
                        SqlState.DUPLICATE_COLUMN,
                        "column " + quote(name.text()) + " specified more than once");
            }
        }
    }
}
