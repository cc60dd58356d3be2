package io.frazil.functions;

/**
 * What the functions of the catalog and the session read besides their arguments. The module that declares such
 * functions also implements this, and gives an instance to each run of a query.
 */
public interface QueryFacts {
    /** What there is outside a query: in a view, and while constants are folded. */
    QueryFacts NONE = new QueryFacts() {};

    /** Throws if the query has been cancelled or has run out of time. */
    default void checkCancelled() {}
}
