package io.frazil.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a public static method, which takes a {@link CallSite} or nothing, as the maker of an {@link Accumulator}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Aggregation {
    /** The signatures that the accumulator implements. */
    String[] value();

    /** As {@link Scalar#doc}. */
    String doc() default "";

    Retraction retraction();

    /** Whether the accumulator has {@link Accumulator#merge}, so that workers can each sum up a part of a group. */
    boolean merges() default false;

    /** Whether the last argument is written in WITHIN GROUP (ORDER BY ...), and those before it are direct. */
    boolean withinGroup() default false;

    Volatility volatility() default Volatility.IMMUTABLE;
}
