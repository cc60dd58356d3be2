package io.frazil.executor.operator;

import io.frazil.core.error.SqlException;

/** Takes the errors of rows that were left out of a result. */
@FunctionalInterface
public interface ErrorConsumer {
    /** Retracting the row at fault gives an identical error with the opposite weight. */
    void accept(SqlException error, long weight);
}
