package io.frazil.iceberg.archive;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.KnownTable;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.catalog.TableNames;
import io.frazil.iceberg.scan.LakeErrors;
import io.frazil.iceberg.schema.IcebergSchemas;
import io.frazil.iceberg.schema.StoredColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;

/** An archive's table, as its writer and its readers find it. Making one touches nothing. */
public record ArchiveTable(KnownTable known, List<Field> columns) {
    /** The property that marks a table as an archive. Its value is the topic's name. */
    public static final String TOPIC_PROPERTY = "frazil.archived-topic";

    private static final String DEFAULT_DATABASE = "topics";
    private static final Map<String, String> PROPERTIES = Map.of(
            TableProperties.FORMAT_VERSION, "2",
            TableProperties.PARQUET_COMPRESSION, "zstd",
            // A row group is what must be decoded to reach an offset.
            TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, Integer.toString(1 << 20),
            TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, "4",
            TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT, "256",
            TableProperties.PARQUET_PAGE_SIZE_BYTES, Integer.toString(256 << 10),
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Integer.toString(128 << 20),
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "20",
            TableProperties.MANIFEST_MIN_MERGE_COUNT, "32");

    public ArchiveTable(
            ArchiveDefinition definition, Function<CatalogSettings, TableCatalog> catalogs, List<Field> columns) {
        this(
                new KnownTable(
                        () -> catalogs.apply(definition.catalog()),
                        definition.database(),
                        definition.table(),
                        definition.tableUuid()),
                columns);
    }

    /**
     * Makes a new table for a topic's archive. Unless the options name it, it takes the topic's name, with a number after
     * it if an earlier topic has left a table of that name.
     */
    public static ArchiveDefinition create(
            String topic, Options options, Function<CatalogSettings, TableCatalog> catalogs, List<Field> columns) {
        CatalogSettings settings = CatalogSettings.of(options);
        String database = TableNames.database(options).orElse(DEFAULT_DATABASE);
        String table = TableNames.table(options).orElse(topic);
        try {
            TableCatalog catalog = catalogs.apply(settings);
            for (int number = 2; catalog.find(database, table, location -> {}).isPresent(); number++) {
                if (TableNames.table(options).isPresent()) {
                    throw new SqlException(
                                    SqlState.DUPLICATE_TABLE, TableNames.describe(database, table) + " already exists")
                            .withHint("An archive begins with a new table.");
                }
                table = topic + "_" + number;
            }
            Schema schema = IcebergSchemas.of(columns);
            PartitionSpec spec = PartitionSpec.builderFor(schema)
                    .identity(columns.get(0).name())
                    .build();
            Map<String, String> properties = new HashMap<>(PROPERTIES);
            properties.put(TOPIC_PROPERTY, topic);
            String uuid = catalog.create(database, table, schema, spec, properties)
                    .current()
                    .uuid();
            return new ArchiveDefinition(settings, database, table, uuid);
        } catch (RuntimeException e) {
            throw LakeErrors.explain("create", TableNames.describe(database, table), e);
        }
    }

    /** The archive's own columns, whatever another engine has since renamed or added. */
    StoredColumns columnsIn(Schema table) {
        List<NestedField> fields = IntStream.rangeClosed(1, columns.size())
                .mapToObj(table::findField)
                .toList();
        if (fields.contains(null)) {
            throw known.conflict("has lost a column");
        }
        return new StoredColumns(new Schema(fields), Field.types(columns));
    }

    @Override
    public String toString() {
        return known.toString();
    }
}
