package io.frazil.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public method of a public class as a scalar function or an operator.
 *
 * <p>The method takes one {@link Carrier} for each argument, and a {@code Cell[]} for any that are variadic or that only
 * some of its signatures have. It returns a word, or else is void and takes one more parameter to put the result in. A
 * {@code Bytes} for the result arrives empty; a {@code Cell} must be set, and is the only way to give null. The method
 * must not change or keep its arguments.
 *
 * <p>If the method is not static, each call site has its own instance, which serves one thread. It is made by the class's
 * one public constructor, which takes a {@link CallSite} or nothing.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    /** The signatures that the method implements. */
    String[] value();

    /** A sentence for the manual. Overloads of a name need it only once. */
    String doc() default "";

    /** Whether {@code Cell} parameters are given nulls. A null for any other parameter makes the result null. */
    boolean acceptsNull() default false;

    /**
     * Whether it has a result for all arguments, so that it may be evaluated on rows that would not reach it. It may still
     * exceed the size of a value or its {@link Effort}, as any operator may run out of memory: no query guards against
     * that, and keeping {@code ||} or {@code @>} above joins for it would slow down many.
     */
    boolean total() default false;

    Volatility volatility() default Volatility.IMMUTABLE;
}
