package io.frazil.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a public static method, which takes a {@link CallSite} or nothing, as the maker of a {@link SetIterator}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SetReturning {
    /** The signatures that the iterator implements. The result is the type of one row. */
    String[] value();

    /** As {@link Scalar#doc}. */
    String doc() default "";

    /** Whether the iterator is given nulls. Otherwise a null argument gives no rows. */
    boolean acceptsNull() default false;

    /** The name of the column in FROM, if it is not that of the function or its alias. */
    String column() default "";

    Volatility volatility() default Volatility.IMMUTABLE;
}
