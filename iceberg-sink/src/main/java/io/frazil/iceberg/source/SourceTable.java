package io.frazil.iceberg.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.catalog.TableNames;
import io.frazil.iceberg.scan.LakeErrors;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.scan.SnapshotPins;
import io.frazil.iceberg.schema.SqlTypes;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The table of an Iceberg source, as the source found it when it was created.
 *
 * @param tableUuid null for an old table that has none
 * @param schema Iceberg's JSON for the fields that the source's columns are
 * @param lastFieldId the highest that the table had given out, so that later fields can be told
 */
public record SourceTable(
        CatalogSettings catalog,
        String database,
        String table,
        @Nullable String tableUuid,
        String schema,
        int lastFieldId,
        List<Field> columns) {
    public static final String CONNECTOR = "iceberg";

    private static final List<String> OPTIONS = Stream.concat(
                    Stream.of("connector", TableNames.DATABASE, TableNames.TABLE), CatalogSettings.KEYS.stream())
            .toList();

    /**
     * Checks the options of a CREATE SOURCE, and looks its table up. It blocks.
     *
     * @param declared the columns to read; none for all that the table has
     */
    public static SourceTable find(
            String sourceName,
            Options options,
            List<Field> declared,
            Function<CatalogSettings, TableCatalog> catalogs) {
        options.check(OPTIONS, List.of());
        SourceTable named = new SourceTable(
                CatalogSettings.of(options),
                options.text(TableNames.DATABASE).orElse(TableNames.DEFAULT_DATABASE),
                options.text(TableNames.TABLE).orElse(sourceName),
                null,
                "",
                0,
                List.of());
        TableMetadata metadata = named.open(catalogs).current();
        List<LakeTable.Column> chosen = SourceColumns.choose(metadata.schema(), declared, named.describe());
        return new SourceTable(
                named.catalog,
                named.database,
                named.table,
                metadata.uuid(),
                SchemaParser.toJson(
                        new Schema(chosen.stream().map(LakeTable.Column::field).toList())),
                metadata.lastColumnId(),
                IntStream.range(0, chosen.size())
                        .mapToObj(i -> new Field(
                                declared.isEmpty()
                                        ? chosen.get(i).field().name()
                                        : declared.get(i).name(),
                                chosen.get(i).type()))
                        .toList());
    }

    /** The table as it is now. It blocks. */
    public LakeTable load(Function<CatalogSettings, TableCatalog> catalogs) {
        TableOperations operations = open(catalogs);
        TableMetadata metadata = operations.current();
        List<NestedField> fields = SchemaParser.fromJson(schema).columns();
        List<SqlType> types = Field.types(columns);
        return new LakeTable(
                describe(),
                metadata,
                operations.io(),
                IntStream.range(0, fields.size())
                        .mapToObj(i -> new LakeTable.Column(fields.get(i), types.get(i)))
                        .toList(),
                new SnapshotPins());
    }

    /** The same source with a column for each field that the table has gained. It blocks. */
    public SourceTable withNewColumns(Function<CatalogSettings, TableCatalog> catalogs) {
        TableMetadata metadata = open(catalogs).current();
        List<NestedField> added = metadata.schema().columns().stream()
                .filter(field -> field.fieldId() > lastFieldId)
                .toList();
        for (NestedField field : added) {
            if (columns.stream().anyMatch(column -> column.name().equals(field.name()))) {
                throw new SqlException(
                                SqlState.DUPLICATE_COLUMN,
                                describe() + " has a new column \"" + field.name() + "\" in place of the source's")
                        .withHint("Drop the source and create it again.");
            }
        }
        Schema all = new Schema(Stream.concat(SchemaParser.fromJson(schema).columns().stream(), added.stream())
                .toList());
        return new SourceTable(
                catalog,
                database,
                table,
                tableUuid,
                SchemaParser.toJson(all),
                metadata.lastColumnId(),
                Stream.concat(columns.stream(), SqlTypes.of(added).stream()).toList());
    }

    public String describe() {
        return TableNames.describe(database, table);
    }

    private TableOperations open(Function<CatalogSettings, TableCatalog> catalogs) {
        try {
            TableOperations found = catalogs.apply(catalog)
                    .find(database, table, location -> {})
                    .orElseThrow(() -> new SqlException(
                            SqlState.UNDEFINED_TABLE, describe() + " does not exist in " + catalog.place()));
            String uuid = found.current().uuid();
            if (tableUuid != null && !tableUuid.equals(uuid)) {
                throw new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                describe() + " was dropped and created again")
                        .withHint("Drop the source and create it again.");
            }
            return found;
        } catch (RuntimeException e) {
            throw LakeErrors.explain("open", describe(), e);
        }
    }
}
