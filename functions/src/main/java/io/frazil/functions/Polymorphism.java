package io.frazil.functions;

import java.util.Locale;

/** The pseudo-types of signatures, with PostgreSQL's meanings. */
enum Polymorphism implements TypePattern {
    /** Any type, unrelated to the other arguments. As a result, a type that the caller decides. */
    ANY,
    /** Any struct. */
    RECORD,
    /** One type, the same wherever it or {@link #ANYARRAY} appears. */
    ANYELEMENT,
    ANYARRAY,
    /** As {@link #ANYELEMENT}, but not an array. */
    ANYNONARRAY,
    /** The common type of the arguments that have it or {@link #ANYCOMPATIBLEARRAY}, to which they are cast. */
    ANYCOMPATIBLE,
    ANYCOMPATIBLEARRAY;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
