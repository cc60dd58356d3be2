package io.frazil.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.Target;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.partition.Partitioning;
import io.frazil.iceberg.scan.SnapshotSummaries;
import io.frazil.iceberg.schema.IcebergSchemas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;

/** What CREATE SINK does in the lake. */
final class TablePreparation {
    private static final int DEFAULT_FORMAT_VERSION = 2;
    private static final Map<String, String> NEW_TABLE_PROPERTIES = Map.of(
            // Every reader has Snappy, and it costs the least to write.
            TableProperties.PARQUET_COMPRESSION, "snappy",
            // A row group is in memory while it is written or read.
            TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, Integer.toString(32 << 20),
            TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, "4",
            // A file is written again whole, when it is compacted or under copy-on-write.
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Integer.toString(128 << 20),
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
        if (table.properties().containsKey(ArchiveTable.TOPIC_PROPERTY)) {
            throw mismatch(definition, "is the archive of a topic");
        }
        IcebergSchemas.checkMatch(definition.database() + "." + definition.table(), table.schema(), schema);
        checkFormat(table, definition);
        checkPartitioning(table, definition);
        Marker predecessor = MarkerProperties.read(table.properties());
        Marker marker = new Marker(
                UUID.randomUUID().toString(),
                Marker.NO_EPOCH,
                0,
                predecessor == null ? List.of() : predecessor.offsets());
        Boundary start = new Boundary(marker, 0);
        Target target = new Target(
                table.uuid(),
                table.currentSchemaId(),
                predecessor,
                IcebergSchemas.requiredColumns(table.schema()),
                definition.isUpsert() && table.propertyAsBoolean(MarkerProperties.UPSERTS, false));
        SinkState state = new SinkState(target, SinkTable.history(table, target, start), start);
        if (definition.isUpsert() && state.committed().snapshotId() != null && mayHaveRows(table.currentSnapshot())) {
            throw mismatch(definition, "already has rows")
                    .withDetail(
                            "An upsert sink keeps its table equal to its query, and replaces only the rows of an earlier upsert sink.");
        }
        return state;
    }

    private static boolean mayHaveRows(Snapshot snapshot) {
        return SnapshotSummaries.total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP)
                        .orElse(1)
                > 0;
    }

    private static TableOperations create(TableCatalog catalog, SinkDefinition definition, Schema schema) {
        if (!definition.createTable()) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, SinkTable.describe(definition) + " does not exist")
                    .withHint("Set create_table_if_not_exists = true to create it.");
        }
        Map<String, String> properties = new HashMap<>(NEW_TABLE_PROPERTIES);
        properties.put(
                TableProperties.FORMAT_VERSION,
                Integer.toString(requireNonNullElse(definition.shape().formatVersion(), DEFAULT_FORMAT_VERSION)));
        Partitioning partitioning = definition.shape().partitioning();
        PartitionSpec spec = partitioning == null ? PartitionSpec.unpartitioned() : partitioning.spec(schema);
        return catalog.create(definition.database(), definition.table(), schema, spec, properties);
    }

    private static void checkFormat(TableMetadata table, SinkDefinition definition) {
        Integer wanted = definition.shape().formatVersion();
        if (wanted != null && wanted != table.formatVersion()) {
            throw mismatch(definition, "is in format " + table.formatVersion() + ", not " + wanted);
        }
        if (definition.isUpsert() && table.formatVersion() == 1) {
            throw mismatch(definition, "is in format 1, which an upsert sink cannot write");
        }
    }

    private static void checkPartitioning(TableMetadata table, SinkDefinition definition) {
        Partitioning wanted = definition.shape().partitioning();
        String found = Partitioning.describe(table.spec());
        if (wanted != null && !found.equals(Partitioning.describe(wanted.spec(table.schema())))) {
            throw mismatch(definition, found.isEmpty() ? "is not partitioned" : "is partitioned by " + found);
        }
        for (PartitionField field : table.spec().fields()) {
            if (!field.transform().isVoid() && table.schema().asStruct().field(field.sourceId()) == null) {
                throw SqlException.unsupported("a sink on a table that is partitioned by a nested field");
            }
        }
    }

    private static SqlException mismatch(SinkDefinition definition, String what) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, SinkTable.describe(definition) + " " + what)
                .withHint("Set table.name to write a new table.");
    }
}
