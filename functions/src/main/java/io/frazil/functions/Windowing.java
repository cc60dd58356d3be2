package io.frazil.functions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an enum constant as a function that needs OVER. It has no code here, because the window operator computes it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Windowing {
    /** The signatures. */
    String[] value();

    /** As {@link Scalar#doc}. */
    String doc();
}
