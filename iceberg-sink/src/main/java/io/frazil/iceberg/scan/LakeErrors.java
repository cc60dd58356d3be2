package io.frazil.iceberg.scan;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Failures of catalogs and storage, as users see them. */
public final class LakeErrors {
    private LakeErrors() {}

    /** What went wrong while trying to {@code verb} a table, which is described as messages name it. */
    public static SqlException explain(String verb, String table, Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof SqlException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause instanceof SqlException known
                ? known
                : new SqlException(
                        SqlState.IO_ERROR,
                        "could not " + verb + " " + table + ": "
                                + requireNonNullElse(cause.getMessage(), cause.toString()),
                        failure);
    }
}
