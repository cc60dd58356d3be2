package io.frazil.iceberg.commit;

import io.frazil.core.error.SqlException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** What an {@link OwnedTable} asks of the writer that it serves. */
public interface TableOwner {
    /** A fresh handle, which tells {@code beforeCreating} of every file that it writes. */
    TableOperations open(Consumer<String> beforeCreating);

    /** See {@link io.frazil.iceberg.catalog.TableCatalog#comparesOnlySnapshots}. */
    boolean comparesOnlySnapshots();

    /** Learns how far a table that was just read has come, and throws if the writer must not write to it. */
    void catchUp(TableMetadata found);

    /** What to put in the summary of a snapshot that leaves the table's rows as they are. */
    Map<String, String> summary();

    /** The error for a table that is not as the writer left it. */
    SqlException conflict(String what);
}
