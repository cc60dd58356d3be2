package io.frazil.functions;

/** What an aggregate's {@link Accumulator} can be fed, and so what an operator must keep to take rows back. */
public enum Retraction {
    /** Weights of either sign, in any order. The operator keeps no input. */
    INVERTIBLE,
    /** Positive weights, in any order. The result is the least argument that is not null. */
    LEAST,
    /** Positive weights, in any order. The result is the greatest argument that is not null. */
    GREATEST,
    /** Positive weights, in the call's order. The result is the argument, null or not, of the first row. */
    FIRST,
    /** Positive weights, in the call's order. The result is the argument, null or not, of the last row. */
    LAST,
    /** Positive weights, in the call's order. After any change the group is reset and fed again. */
    RECOMPUTED
}
