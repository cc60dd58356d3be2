package io.frazil.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method, shaped as for {@link Scalar}, as a conversion between two types without modifiers.
 *
 * <p>Casts through text, and those of arrays and structs, need no method. A type's modifiers are applied afterwards, by
 * the scalar function {@code $fit(type) -> type}, which finds them in the result type of its {@link CallSite}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Cast {
    /** The conversions that the method implements, such as {@code int8 -> int4}. */
    String[] value();

    /** The weakest context in which it applies. */
    CastContext context();

    /** As {@link Scalar#total}. */
    boolean total() default false;

    Volatility volatility() default Volatility.IMMUTABLE;
}
