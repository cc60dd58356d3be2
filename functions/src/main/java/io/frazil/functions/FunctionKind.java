package io.frazil.functions;

/** How a function is called. */
public enum FunctionKind {
    SCALAR,
    /** An aggregate, which may also be used with OVER. */
    AGGREGATE,
    /** An aggregate whose last argument is written in WITHIN GROUP. */
    ORDERED_SET,
    /** A function that needs OVER. */
    WINDOW,
    SET_RETURNING
}
