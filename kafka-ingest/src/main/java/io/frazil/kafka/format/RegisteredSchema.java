package io.frazil.kafka.format;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.List;

/**
 * A schema as a registry holds it. It is plain data, which the catalog and the data folder store.
 *
 * @param type the registry's word for its language, such as AVRO
 * @param imports all the schemas that it refers to, directly or not, each after those that it needs
 */
public record RegisteredSchema(int id, String type, String text, List<Import> imports) {
    /** A schema that another refers to by {@code name}. */
    public record Import(String name, String text) {}

    public RegisteredSchema {
        imports = List.copyOf(imports);
    }

    public void checkType(String expected) {
        if (!type.equals(expected)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "schema " + id + " is of type " + type + ", not " + expected);
        }
    }

    /** The error for a schema that its language's parser has refused. */
    public SqlException invalid(Throwable cause) {
        String reason = cause instanceof StackOverflowError
                ? "it is nested too deeply"
                : FieldValues.shorten(String.valueOf(cause.getMessage()));
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "schema " + id + " is not valid: " + reason);
    }
}
