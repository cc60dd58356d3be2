package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.Target;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.schema.IcebergSchemas;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;

/** What CREATE SINK does in the lake. */
final class TablePreparation {
    private static final Map<String, String> NEW_TABLE_PROPERTIES = Map.of(
            TableProperties.FORMAT_VERSION, "2",
            // Every reader has Snappy, and it costs the least to write.
            TableProperties.PARQUET_COMPRESSION, "snappy",
            // A row group is in memory while it is written or read.
            TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, Integer.toString(32 << 20),
            TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, "4",
            // Enough old versions for a reader that has just looked one up.
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "20",
            TableProperties.MANIFEST_MIN_MERGE_COUNT, "32");

    private TablePreparation() {}

    static SinkState prepare(TableCatalog catalog, SinkDefinition definition) {
        Schema schema = IcebergSchemas.of(definition.columns());
        TableMetadata table = catalog.find(definition.database(), definition.table(), location -> {})
                .orElseGet(() -> create(catalog, definition, schema))
                .current();
        IcebergSchemas.checkMatch(definition.database() + "." + definition.table(), table.schema(), schema);
        if (table.spec().isPartitioned()) {
            throw SqlException.unsupported("a sink on a partitioned table");
        }
        Marker predecessor = MarkerProperties.read(table.properties());
        Marker marker = new Marker(
                UUID.randomUUID().toString(),
                Marker.NO_EPOCH,
                0,
                predecessor == null ? List.of() : predecessor.offsets());
        Boundary start = new Boundary(marker, 0);
        return new SinkState(
                new Target(table.uuid(), table.currentSchemaId(), predecessor), SinkTable.history(table, start), start);
    }

    private static TableOperations create(TableCatalog catalog, SinkDefinition definition, Schema schema) {
        if (!definition.createTable()) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, SinkTable.describe(definition) + " does not exist")
                    .withHint("Set create_table_if_not_exists = true to create it.");
        }
        return catalog.create(
                definition.database(), definition.table(), schema, PartitionSpec.unpartitioned(), NEW_TABLE_PROPERTIES);
    }
}
