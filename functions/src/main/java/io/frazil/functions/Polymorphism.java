package io.frazil.functions;

import java.util.Locale;

/** The pseudo-types of signatures, with PostgreSQL's meanings. */
enum Polymorphism implements TypePattern {
    /** Any type, unrelated to the other arguments. As a result, a type that the caller decides. */
    ANY(2276),
    /** Any struct. */
    RECORD(2249),
    /** One type, the same wherever it or {@link #ANYARRAY} appears. */
    ANYELEMENT(2283),
    ANYARRAY(2277),
    /** As {@link #ANYELEMENT}, but not an array. */
    ANYNONARRAY(2776),
    /** The common type of the arguments that have it or {@link #ANYCOMPATIBLEARRAY}, to which they are cast. */
    ANYCOMPATIBLE(5077),
    ANYCOMPATIBLEARRAY(5078);

    private final int oid;

    Polymorphism(int oid) {
        this.oid = oid;
    }

    @Override
    public int oid() {
        return oid;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
