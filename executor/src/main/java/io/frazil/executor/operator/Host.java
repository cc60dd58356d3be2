package io.frazil.executor.operator;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Datum;
import java.util.List;

/** The view or ad-hoc query that operators run in. */
public interface Host {
    /** Whether there is a single epoch, with positive weights only. */
    boolean isAdHoc();

    /** The time of the epoch or of the query's transaction, in microseconds since 1970. */
    long now();

    List<Datum> parameters();

    /** Reports a row that is left out. An ad-hoc query throws the error. */
    void reportError(SqlException error, long weight);

    /** Throws if the work is no longer wanted. A long loop that emits nothing calls it now and then. */
    void checkCancelled();
}
