package io.frazil.functions;

import io.frazil.core.value.Cell;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to call a scalar function at one call site: what generated code needs to make a direct call.
 *
 * <p>Pass the first arguments in {@code parameters}; then, if {@code variadic}, a {@code Cell[]} of exactly the others;
 * then, unless the result {@linkplain Carrier#isReturned is returned}, a holder for it, which is none of the arguments
 * and, if it is a {@code Bytes}, is empty. Only a {@code Cell} result can be null. The method changes no argument, so
 * constants can be prepared once.
 *
 * @param method public, in a public class
 * @param receiver the object to call it on, which serves one thread; null if the method is static
 * @param acceptsNull whether {@code Cell} parameters are given nulls. On any other null argument the call is skipped and
 *     the result is null
 */
public record ScalarCode(
        Method method,
        @Nullable Object receiver,
        List<Carrier> parameters,
        boolean variadic,
        Carrier result,
        boolean acceptsNull) {

    static ScalarCode of(Method method, @Nullable Object receiver, boolean acceptsNull) {
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        Class<?> result =
                method.getReturnType() == void.class ? types.remove(types.size() - 1) : method.getReturnType();
        boolean variadic = types.remove(Cell[].class);
        List<Carrier> parameters = types.stream().map(Carrier::of).toList();
        return new ScalarCode(method, receiver, parameters, variadic, Carrier.of(result), acceptsNull);
    }

    /** Whether a null in this argument makes the result null without a call. */
    public boolean isStrictIn(int argument) {
        return !acceptsNull || (argument < parameters.size() && parameters.get(argument) != Carrier.CELL);
    }
}
