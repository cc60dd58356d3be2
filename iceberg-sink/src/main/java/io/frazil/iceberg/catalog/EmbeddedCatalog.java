package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.log.Storage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.ClientPool;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Iceberg's JDBC catalog on a SQLite file, with the tables in folders beside it.
 *
 * <p>Other programs open the same file. It is in WAL mode, so that none of their reads can hold up a commit. No
 * connection is kept between calls, so they never find it locked for long, and it is usually whole without its WAL.
 */
public final class EmbeddedCatalog implements TableCatalog {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedCatalog.class);
    private static final String NAME = "frazil";
    private static final int MAX_FOLDER_NAME = 64;
    private static final Pattern UNSAFE_IN_FOLDER_NAME = Pattern.compile("[^a-z0-9_]");

    private final Storage storage;
    private final Path root;
    private final Map<String, String> properties;
    private final JdbcClientPool connections;

    /** Opens the catalog in {@code folder}, and creates it if it is missing. If the folder was moved, its tables follow. */
    public EmbeddedCatalog(Storage storage, Path folder) {
        this.storage = storage;
        storage.createFolder(folder);
        root = WarehousePlace.realPath(folder);
        String url = "jdbc:sqlite:" + root.resolve("catalog.db").toUri();
        properties = Map.ofEntries(
                Map.entry(CatalogProperties.URI, url),
                Map.entry(CatalogProperties.WAREHOUSE_LOCATION, DurableFileIO.location(root)),
                Map.entry("jdbc.schema-version", "V1"),
                Map.entry("jdbc.synchronous", "FULL"),
                Map.entry("jdbc.busy_timeout", "5000"));
        connections = new BriefConnections(url, properties);
        useWriteAheadLog();
        open(location -> {}, true);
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
        try {
            return Optional.of(operations(open(beforeCreating, false).loadTable(TableIdentifier.of(database, table))));
        } catch (NoSuchTableException e) {
            return Optional.empty();
        }
    }

    @Override
    public TableOperations create(String database, String table, Schema schema, Map<String, String> tableProperties) {
        Path folder = root.resolve(folderName(database)).resolve(folderName(table));
        return operations(open(location -> {}, false)
                .buildTable(TableIdentifier.of(database, table), schema)
                .withLocation(DurableFileIO.location(folder))
                .withProperties(tableProperties)
                .create());
    }

    /** A plain name as it is. Any other loses what a path or a URL would read specially, and gains a hash. */
    private static String folderName(String name) {
        String safe = UNSAFE_IN_FOLDER_NAME.matcher(name).replaceAll("_");
        return safe.equals(name) && name.length() <= MAX_FOLDER_NAME
                ? name
                : safe.substring(0, Math.min(safe.length(), MAX_FOLDER_NAME)) + "-"
                        + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }

    private static TableOperations operations(Table table) {
        return ((HasTableOperations) table).operations();
    }

    /** A JDBC catalog has one FileIO for all tables, so each handle gets a catalog of its own. It holds no resource. */
    private JdbcCatalog open(Consumer<String> beforeCreating, boolean createTables) {
        JdbcCatalog catalog = new JdbcCatalog(
                unused -> new DurableFileIO(storage, root, beforeCreating), unused -> connections, createTables);
        catalog.initialize(NAME, properties);
        return catalog;
    }

    /** Points each table at the warehouse's present place. Returns whether all could be; the others stay as they were. */
    private boolean followMove() {
        boolean all = true;
        for (String location : metadataLocations()) {
            try {
                MovedTable.find(location, root, new DurableFileIO(storage, root, created -> {}))
                        .ifPresent(table -> {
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

    private List<String> metadataLocations() {
        return run(connection -> {
            List<String> locations = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet tables = statement.executeQuery(
                            "SELECT metadata_location FROM iceberg_tables" + " WHERE iceberg_type IS NOT 'VIEW'")) {
                while (tables.next()) {
                    locations.add(tables.getString(1));
                }
            }
            return locations;
        });
    }

    private void swapMetadata(String from, String to) {
        run(connection -> {
            try (PreparedStatement swap = connection.prepareStatement("UPDATE iceberg_tables"
                    + " SET metadata_location = ?, previous_metadata_location = NULL WHERE metadata_location = ?")) {
                swap.setString(1, to);
                swap.setString(2, from);
                return swap.executeUpdate();
            }
        });
    }

    private void useWriteAheadLog() {
        run(connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute("PRAGMA journal_mode = WAL");
            }
        });
    }

    private <R> R run(ClientPool.Action<R, Connection, SQLException> action) {
        try {
            return connections.run(action);
        } catch (SQLException e) {
            throw new UncheckedSQLException(e, "could not open the catalog in %s", root);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** A connection for each call. Iceberg leaves some result sets open, which on a pooled one would hold a lock. */
    private static final class BriefConnections extends JdbcClientPool {
        BriefConnections(String url, Map<String, String> properties) {
            super(1, url, properties);
        }

        @Override
        public synchronized <R> R run(Action<R, Connection, SQLException> action, boolean retry) throws SQLException {
            try (Connection connection = newClient()) {
                return action.run(connection);
            }
        }
    }
}
