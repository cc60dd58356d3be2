package io.frazil.iceberg.catalog;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** An Iceberg catalog and the storage of its tables. A commit that returns is durable. Thread-safe. */
public interface TableCatalog {
    /**
     * A handle on a table, for one thread at a time.
     *
     * @param beforeCreating is told the location of every file that the handle writes, before the file exists
     */
    Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating);

    /** Makes an unpartitioned table that does not exist yet. */
    TableOperations create(String database, String table, Schema schema, Map<String, String> properties);
}
