package io.frazil.functions;

/** Where a conversion is wanted. Each context allows the casts of those before it. */
public enum CastContext {
    /** In any expression. */
    IMPLICIT,
    /** When a value is stored in a column. */
    ASSIGNMENT,
    /** In {@code CAST} or {@code ::}. */
    EXPLICIT;

    boolean allows(CastContext needed) {
        return compareTo(needed) >= 0;
    }
}
