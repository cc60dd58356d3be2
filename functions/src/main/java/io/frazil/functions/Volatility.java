package io.frazil.functions;

/** What a function's result depends on besides its arguments. */
public enum Volatility {
    /** Nothing. */
    IMMUTABLE,
    /** The time zone, at least for some argument types. A plan fixes its zone, so views may use it. */
    ZONE_DEPENDENT,
    /** The catalog or the session, which it reads from {@link QueryFacts}. It is never folded, and views refuse it. */
    STABLE,
    /** Chance or the clock. It is never folded, and views refuse it. */
    VOLATILE;

    /** Whether equal arguments give equal results for as long as a plan lives, so that it may be folded or maintained. */
    public boolean isRepeatable() {
        return this == IMMUTABLE || this == ZONE_DEPENDENT;
    }
}
