package io.frazil.iceberg.catalog;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.iceberg.files.LocalFiles;
import io.frazil.iceberg.files.Locations;
import io.frazil.iceberg.files.TableFiles;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Iceberg's JDBC catalog on a SQLite file, with the tables in folders beside it.
 *
 * <p>Other programs open the same file. It is in WAL mode, so that none of their reads can hold up a commit. No
 * connection is kept between calls, so they never find it locked for long, and it is usually whole without its WAL.
 */
public final class EmbeddedCatalog implements TableCatalog {
    static final String NAME = "frazil";

    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedCatalog.class);

    private final Path root;
    private final TableFiles files;
    private final JdbcConnections connections;
    private final JdbcTables tables;

    /** A table as the catalog lists it. Dots in {@code database} part the levels of a namespace. */
    public record Listed(String database, String table, String metadataLocation) {}

    /** Opens the catalog in {@code folder}, and creates it if it is missing. If the folder was moved, its tables follow. */
    public EmbeddedCatalog(Storage storage, Path folder) {
        storage.createFolder(folder);
        root = WarehousePlace.realPath(folder);
        String warehouse = Locations.of(root);
        files = new TableFiles(new LocalFiles(storage), () -> {
                    throw SqlException.unsupported("a table of the embedded catalog in S3");
                })
                .readingOnly(warehouse)
                .changingOnly(warehouse);
        connections =
                new JdbcConnections(storage, () -> JdbcAddress.sqlite(root.resolve(CatalogFile.NAME)), Options.NONE);
        tables = new JdbcTables(NAME, warehouse, connections, files);
        useWriteAheadLog();
        tables.setUp();
        if (WarehousePlace.hasChanged(storage, root)) {
            // Until all tables have followed, they name no single place.
            WarehousePlace.forget(storage, root);
            if (followMove()) {
                WarehousePlace.record(storage, root);
            }
        }
        storage.syncFolder(root);
    }

    @Override
    public Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating) {
        return tables.find(database, table, beforeCreating);
    }

    @Override
    public TableOperations create(
            String database, String table, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return tables.create(database, table, schema, spec, properties);
    }

    /** Every table, by namespace and name. */
    public List<Listed> list() {
        return connections.call(connection -> {
            List<Listed> listed = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT table_namespace, table_name, metadata_location"
                            + " FROM iceberg_tables WHERE iceberg_type IS NOT 'VIEW' AND catalog_name = '" + NAME
                            + "' ORDER BY 1, 2")) {
                while (rows.next()) {
                    listed.add(new Listed(rows.getString(1), rows.getString(2), rows.getString(3)));
                }
            }
            return listed;
        });
    }

    /** Points each table at the warehouse's present place. Returns whether all could be; the others stay as they were. */
    private boolean followMove() {
        boolean all = true;
        for (Listed listed : list()) {
            String location = listed.metadataLocation();
            try {
                MovedTable.find(location, root, files).ifPresent(table -> {
                    swapMetadata(location, table.rewrite());
                    table.deleteReplaced();
                });
            } catch (RuntimeException e) {
                LOG.warn(
                        "the table of {} cannot be used in {}; move the data folder back to use it", location, root, e);
                all = false;
            }
        }
        return all;
    }

    private void swapMetadata(String from, String to) {
        connections.call(connection -> {
            try (PreparedStatement swap = connection.prepareStatement("UPDATE iceberg_tables"
                    + " SET metadata_location = ?, previous_metadata_location = NULL WHERE metadata_location = ?")) {
                swap.setString(1, to);
                swap.setString(2, from);
                return swap.executeUpdate();
            }
        });
    }

    private void useWriteAheadLog() {
        connections.call(connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute("PRAGMA journal_mode = WAL");
            }
        });
    }
}
