package io.frazil.functions;

/** What a function's result depends on besides its arguments. */
public enum Volatility {
    /** Nothing. */
    IMMUTABLE,
    /** The time zone, at least for some argument types. A plan fixes its zone, so views may use it. */
    ZONE_DEPENDENT,
    /** Chance or the clock. It is never folded, and views refuse it. */
    VOLATILE
}
