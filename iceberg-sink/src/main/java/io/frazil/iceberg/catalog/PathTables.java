package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.files.TableFiles;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** A catalog that is only a folder, laid out as Iceberg's Hadoop catalog is: {@code warehouse/database/table}. */
final class PathTables implements TableCatalog {
    /** Other engines find a table by its name, so one that a path or a URL would read specially cannot be escaped. */
    private static final Pattern UNFIT_FOR_FOLDER = Pattern.compile("^\\.{0,2}$|[/\\\\:?#%\\p{Cntrl}]");

    private static final int MAX_FOLDER_NAME_BYTES = 255;

    private final String warehouse;
    private final TableFiles files;

    PathTables(String warehouse, TableFiles files) {
        this.warehouse = warehouse;
        this.files = files.changingOnly(warehouse);
    }

    @Override
    public Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating) {
        PathTable found = new PathTable(folder(database, table), files.announcingTo(beforeCreating));
        return found.load() ? Optional.of(found) : Optional.empty();
    }

    @Override
    public TableOperations create(
            String database, String table, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        String folder = folder(database, table);
        PathTable created = new PathTable(folder, files);
        created.commit(null, TableMetadata.newTableMetadata(schema, spec, folder, properties));
        return created;
    }

    private String folder(String database, String table) {
        StringBuilder folder = new StringBuilder(warehouse);
        for (String level : database.split("\\.", -1)) {
            folder.append('/').append(checked(level, database));
        }
        return folder + "/" + checked(table, table);
    }

    private static String checked(String part, String name) {
        if (UNFIT_FOR_FOLDER.matcher(part).find() || part.getBytes(UTF_8).length > MAX_FOLDER_NAME_BYTES) {
            throw new SqlException(SqlState.INVALID_NAME, "\"" + name + "\" cannot be the name of a folder")
                    .withHint("With catalog.type = 'storage', set database.name and table.name to plain names.");
        }
        return part;
    }
}
