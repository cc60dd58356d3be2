package io.frazil.functions;

import io.frazil.core.error.SqlException;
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
        String name,
        List<SqlType> argumentTypes,
        SqlType resultType,
        ZoneId zone,
        FunctionRegistry registry,
        QueryFacts facts) {
    public SqlType argumentType(int index) {
        return argumentTypes.get(index);
    }

    /** The facts of the running query. Ask at each call: an instance is also made where none will follow. */
    public <T extends QueryFacts> T facts(Class<T> type) {
        if (!type.isInstance(facts)) {
            throw SqlException.unsupported("function " + name + " outside a query");
        }
        return type.cast(facts);
    }
}
