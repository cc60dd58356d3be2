package io.frazil.iceberg.catalog;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** An Iceberg catalog and the storage of its tables. A commit that returns is durable. Thread-safe. */
public interface TableCatalog {
    /**
     * A handle on a table, for one thread at a time. Looking for a table creates nothing.
     *
     * @param beforeCreating is told the location of every file that the handle writes, before the file exists
     */
    Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating);

    /** Makes a table that does not exist yet, and its namespace if that is missing. */
    TableOperations create(
            String database, String table, Schema schema, PartitionSpec spec, Map<String, String> properties);

    /**
     * Whether a commit fails only if the current snapshot is no longer its base's. Then a commit that adds no snapshot
     * does not defeat one that is in flight. Otherwise a commit fails if anything has changed.
     */
    default boolean comparesOnlySnapshots() {
        return false;
    }
}
