package io.frazil.engine.system.inventory;

import static java.util.stream.Collectors.joining;

import io.frazil.functions.FunctionKind;
import io.frazil.functions.Volatility;
import io.frazil.functions.text.Quoting;
import java.util.List;

/**
 * A function, aggregate or operator.
 *
 * @param parameters the OIDs of the types of its parameters, like {@code result}
 */
public record Routine(
        long oid,
        String name,
        List<Integer> parameters,
        int result,
        FunctionKind kind,
        Volatility volatility,
        boolean strict,
        boolean variadic,
        String description) {

    public boolean isOperator() {
        return !Character.isLetter(name.charAt(0)) && name.charAt(0) != '_';
    }

    public boolean isAggregate() {
        return kind == FunctionKind.AGGREGATE || kind == FunctionKind.ORDERED_SET;
    }

    public boolean returnsSet() {
        return kind == FunctionKind.SET_RETURNING;
    }

    public String parameterTypes(String separator) {
        return parameters.stream().map(type -> Types.format(type)).collect(joining(separator));
    }

    /** As {@code regprocedure} shows it. */
    public String signature() {
        return Quoting.identifier(name) + "(" + parameterTypes(",") + ")";
    }
}
