package io.frazil.iceberg;

import io.frazil.core.error.SqlException;

/** Hears of rows that a sink leaves out because Iceberg cannot hold one of their values. */
@FunctionalInterface
public interface RejectedRows {
    /**
     * Called on the thread that feeds the sink, during the row's epoch.
     *
     * @param reason names the column, and shows the row in its detail
     */
    void reject(SqlException reason, long copies);
}
