package io.frazil.functions;

import io.frazil.core.value.Cell;

/** The rows of a set-returning function at one call site, for one set of arguments after another. Not thread-safe. */
public interface SetIterator {
    /** Starts over. The caller leaves the arguments unchanged until it has taken all the rows that it wants. */
    void start(Cell[] arguments);

    /** Puts the next row, which may be null, in {@code out}; or returns false, and keeps doing so, if none is left. */
    boolean next(Cell out);
}
