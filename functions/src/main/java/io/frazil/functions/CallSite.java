package io.frazil.functions;

import io.frazil.core.type.SqlType;
import java.time.ZoneId;
import java.util.List;

/**
 * What a function's code may know about one place where it is called.
 *
 * @param name the function's name, by which code that serves several tells them apart
 * @param registry for code that calls other functions, as the cast of an array does
 */
public record CallSite(
        String name, List<SqlType> argumentTypes, SqlType resultType, ZoneId zone, FunctionRegistry registry) {
    public SqlType argumentType(int index) {
        return argumentTypes.get(index);
    }
}
