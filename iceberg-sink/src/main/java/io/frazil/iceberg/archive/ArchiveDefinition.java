package io.frazil.iceberg.archive;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.TableNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which table is a topic's archive. The names of its components are a file format. */
public record ArchiveDefinition(CatalogSettings catalog, String database, String table, String tableUuid) {
    /** The options that say where an archive is. */
    public static final List<String> KEYS = Stream.concat(TableNames.KEYS.stream(), CatalogSettings.KEYS.stream())
            .toList();

    /** The options that name this archive. */
    public Options options() {
        return new Options(Map.of(TableNames.DATABASE, database))
                .with(new Options(Map.of(TableNames.TABLE, table)))
                .with(catalog.options());
    }

    /** The same table, reached with other credentials. Options that name another table are refused. */
    public ArchiveDefinition with(Options changes) {
        Options changed = options().with(changes);
        CatalogSettings settings = CatalogSettings.of(changed);
        if (!settings.place().equals(catalog.place())
                || !changed.required(TableNames.DATABASE).equals(database)
                || !changed.required(TableNames.TABLE).equals(table)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "an archive cannot be moved")
                    .withDetail("It is " + TableNames.describe(database, table) + " in " + catalog.place() + ".");
        }
        return new ArchiveDefinition(settings, database, table, tableUuid);
    }
}
