package io.frazil.executor.expression;

import io.frazil.core.error.SqlException;

/** Takes the changes to a view's errors. */
@FunctionalInterface
public interface ErrorConsumer {
    /** Adds copies of an error or, if {@code weight} is negative, removes copies of one with the same texts. */
    void accept(SqlException error, long weight);
}
