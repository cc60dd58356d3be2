package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a function, an aggregate or a window function.
 *
 * @param argumentNames the names of the last arguments, where they are given as {@code name => value}
 * @param variadic whether the last argument is marked VARIADIC
 */
public record FunctionCall(
        QualifiedName name,
        List<Term> arguments,
        List<Name> argumentNames,
        boolean variadic,
        Aggregation aggregation,
        @Nullable Window over)
        implements Term {
    /** A call with nothing but arguments. */
    public static FunctionCall of(QualifiedName name, List<Term> arguments) {
        return new FunctionCall(name, arguments, List.of(), false, Aggregation.NONE, null);
    }

    @Override
    public int position() {
        return name.position();
    }

    /**
     * The clauses that only an aggregate takes.
     *
     * @param star whether the arguments are {@code *}
     * @param withinGroup whether {@code order} is from WITHIN GROUP
     */
    public record Aggregation(
            boolean star,
            boolean distinct,
            List<SortItem> order,
            boolean withinGroup,
            @Nullable Term filter) {
        public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
    }
}
