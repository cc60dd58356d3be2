package io.frazil.engine.function;

import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.functions.library.Library;
import java.util.ArrayList;
import java.util.List;

/** Adds the engine's functions to the library's. */
public final class EngineFunctions {
    private static final List<Class<?>> CLASSES = List.of(
            ObjectCasts.class,
            Definitions.class,
            Visibility.class,
            Privileges.class,
            RelationSizes.class,
            SessionFunctions.class,
            Sequences.class,
            ServerFacts.class,
            CatalogSets.class);

    private static final FunctionRegistry REGISTRY = build();

    private EngineFunctions() {}

    /** The registry of all functions, which is built once. */
    public static FunctionRegistry registry() {
        return REGISTRY;
    }

    private static FunctionRegistry build() {
        List<SqlFunction> functions = new ArrayList<>(Library.registry().functions());
        CLASSES.forEach(owner -> functions.addAll(SqlFunction.declaredIn(owner)));
        return new FunctionRegistry(functions);
    }
}
