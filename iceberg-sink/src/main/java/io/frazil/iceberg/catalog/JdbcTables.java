package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.iceberg.files.TableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SupportsBulkOperations;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** Iceberg's JDBC catalog, with each new table in a folder of the warehouse. */
final class JdbcTables implements TableCatalog {
    private static final int MAX_FOLDER_NAME = 64;
    private static final Pattern UNSAFE_IN_FOLDER_NAME = Pattern.compile("[^a-z0-9_]");

    private final String name;
    private final String warehouse;
    private final JdbcConnections connections;
    private final TableFiles files;
    private volatile boolean setUp;

    JdbcTables(String name, String warehouse, JdbcConnections connections, TableFiles files) {
        this.name = name;
        this.warehouse = warehouse;
        this.connections = connections;
        this.files = files;
    }

    @Override
    public Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating) {
        if (!isSetUp()) {
            return Optional.empty();
        }
        try {
            // Iceberg takes a missing table whose name is like "files" for a metadata table of its namespace.
            return open(beforeCreating, false).loadTable(TableIdentifier.of(database, table)) instanceof BaseTable found
                    ? Optional.of(found.operations())
                    : Optional.empty();
        } catch (NoSuchTableException e) {
            return Optional.empty();
        }
    }

    @Override
    public TableOperations create(
            String database, String table, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return ((BaseTable) open(location -> {}, !isSetUp())
                        .buildTable(TableIdentifier.of(database, table), schema)
                        .withPartitionSpec(spec)
                        .withLocation(warehouse + "/" + folderName(database) + "/" + folderName(table))
                        .withProperties(properties)
                        .create())
                .operations();
    }

    /** Makes the catalog's own tables if they are missing. */
    void setUp() {
        open(location -> {}, true);
        setUp = true;
    }

    private boolean isSetUp() {
        if (!setUp && !connections.isMissing()) {
            setUp = connections.call(connection -> {
                try (ResultSet tables =
                        connection.getMetaData().getTables(null, connection.getSchema(), "iceberg_tables", null)) {
                    return tables.next();
                }
            });
        }
        return setUp;
    }

    /** A plain name as it is. Any other loses what a path or a URL would read specially, and gains a hash. */
    private static String folderName(String name) {
        String safe = UNSAFE_IN_FOLDER_NAME.matcher(name).replaceAll("_");
        return safe.equals(name) && name.length() <= MAX_FOLDER_NAME
                ? name
                : safe.substring(0, Math.min(safe.length(), MAX_FOLDER_NAME)) + "-"
                        + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }

    /** A JDBC catalog has one FileIO for all tables, so each handle gets a catalog of its own. It holds no resource. */
    private JdbcCatalog open(Consumer<String> beforeCreating, boolean createTables) {
        JdbcCatalog catalog = new JdbcCatalog(
                unused -> new FailingAtOnce(files.announcingTo(beforeCreating)), unused -> connections, createTables);
        catalog.initialize(
                name,
                Map.ofEntries(
                        Map.entry(CatalogProperties.URI, connections.place()),
                        Map.entry(CatalogProperties.WAREHOUSE_LOCATION, warehouse),
                        // An existing catalog is never migrated, which older engines might not follow.
                        Map.entry("jdbc.schema-version", createTables ? "V1" : "V0")));
        return catalog;
    }

    /** Iceberg retries a read of a metadata file for a minute and a half, unless the file was not found. */
    private record FailingAtOnce(TableFiles files) implements SupportsBulkOperations {
        @Override
        public void deleteFiles(Iterable<String> locations) {
            files.deleteFiles(locations);
        }

        @Override
        public InputFile newInputFile(String location) {
            if (!location.endsWith(".metadata.json")) {
                return files.newInputFile(location);
            }
            try (InputStream in = files.newInputFile(location).newStream()) {
                return new InMemoryInputFile(location, in.readAllBytes());
            } catch (IOException | RuntimeException e) {
                throw new NotFoundException(e, "%s", e.getMessage());
            }
        }

        @Override
        public InputFile newInputFile(String location, long length) {
            return files.newInputFile(location, length);
        }

        @Override
        public OutputFile newOutputFile(String location) {
            return files.newOutputFile(location);
        }

        @Override
        public void deleteFile(String location) {
            files.deleteFile(location);
        }
    }
}
