package io.frazil.functions;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * The function that a call means.
 *
 * @param argumentTypes what to cast each argument to, implicitly; never UNKNOWN, and the argument's own type, with its
 *     modifiers, if it needs no cast
 */
public record Resolution(SqlFunction function, List<SqlType> argumentTypes, SqlType resultType) {
    public String id() {
        return function.id();
    }

    public FunctionKind kind() {
        return function.kind();
    }
}
