package io.frazil.iceberg.catalog;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.scan.LakeErrors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;

/** A table that Frazil writes, told by its identifier from any later one of the same name. */
public record KnownTable(Supplier<TableCatalog> catalog, String database, String name, String uuid) {
    /** A fresh handle. See {@link TableCatalog#find}. */
    public TableOperations open(Consumer<String> beforeCreating) {
        TableOperations operations =
                catalog.get().find(database, name, beforeCreating).orElseThrow(() -> conflict("no longer exists"));
        if (!uuid.equals(operations.current().uuid())) {
            throw conflict("was dropped and created again");
        }
        return operations;
    }

    /** Iceberg's API over a handle, without the log line for every scan and commit. */
    public Table api(TableOperations operations) {
        return new BaseTable(operations, name, report -> {});
    }

    /** The error for a table that is not as Frazil left it, which no retry will mend. */
    public SqlException conflict(String what) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, this + " " + what);
    }

    public SqlException explain(String verb, Throwable failure) {
        return LakeErrors.explain(verb, toString(), failure);
    }

    @Override
    public String toString() {
        return TableNames.describe(database, name);
    }
}
