package io.frazil.functions.library;

import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.SqlFunction;
import io.frazil.functions.WindowFunction;
import io.frazil.functions.aggregate.Count;
import io.frazil.functions.math.IntegerArithmetic;
import io.frazil.functions.math.IntegerSeries;
import java.util.ArrayList;
import java.util.List;

/** The functions that Frazil comes with. */
public final class Library {
    /** Every class that declares functions, under its heading in the manual. */
    static final List<Chapter> CHAPTERS = List.of(
            new Chapter("Mathematics", IntegerArithmetic.class, IntegerSeries.class),
            new Chapter("Aggregates", Count.class),
            new Chapter("Window functions", WindowFunction.class));

    private static final FunctionRegistry REGISTRY = build();

    private Library() {}

    /** The registry of them all, which is built once. */
    public static FunctionRegistry registry() {
        return REGISTRY;
    }

    private static FunctionRegistry build() {
        List<SqlFunction> functions = new ArrayList<>();
        for (Chapter chapter : CHAPTERS) {
            functions.addAll(chapter.functions());
        }
        return new FunctionRegistry(functions);
    }

    /** Classes whose functions the manual lists together. */
    record Chapter(String title, List<Class<?>> classes) {
        Chapter(String title, Class<?>... classes) {
            this(title, List.of(classes));
        }

        List<SqlFunction> functions() {
            List<SqlFunction> functions = new ArrayList<>();
            for (Class<?> owner : classes) {
                functions.addAll(SqlFunction.declaredIn(owner));
            }
            return functions;
        }
    }
}
