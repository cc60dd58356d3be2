package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;

/** Reads the rows of COPY FROM in one of its formats. */
interface RowReader {
    /** Appends the next row's values to the leading columns of {@code target}, or returns false after the last row. */
    boolean read(Batch target);

    /** The line on which the row that was read last ends, counted from 1. */
    long line();

    /** Adds to an error of {@link #read} where in the input it arose. */
    SqlException located(SqlException error);
}
