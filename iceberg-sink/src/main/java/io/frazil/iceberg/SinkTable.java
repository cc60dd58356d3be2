package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.SinkState.Target;
import io.frazil.iceberg.catalog.KnownTable;
import io.frazil.iceberg.catalog.TableCatalog;
import io.frazil.iceberg.catalog.TableNames;
import io.frazil.iceberg.partition.Partitioning;
import io.frazil.iceberg.scan.LakeErrors;
import io.frazil.iceberg.scan.SnapshotSummaries;
import io.frazil.iceberg.schema.ColumnMapping;
import io.frazil.iceberg.schema.RowFitter;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** The table that a sink was created on, as its writer and its readers find it again. */
record SinkTable(Supplier<TableCatalog> catalog, SinkDefinition definition, Target target) {
    static String describe(SinkDefinition definition) {
        return TableNames.describe(definition.database(), definition.table());
    }

    /** A failure of the lake as users see it. */
    static SqlException explain(String verb, SinkDefinition definition, Throwable failure) {
        return LakeErrors.explain(verb, describe(definition), failure);
    }

    /** The current snapshot of a table whose marker is that of {@code upTo}, unless the sink has yet to replace it. */
    static History history(TableMetadata table, Target target, Boundary upTo) {
        Snapshot snapshot = table.currentSnapshot();
        if (snapshot == null || target.hasForeignRows(upTo)) {
            return new History(upTo, null, 0, false);
        }
        OptionalLong rows = SnapshotSummaries.total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP);
        OptionalLong deleteFiles = SnapshotSummaries.total(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP);
        return new History(upTo, snapshot.snapshotId(), rows.orElse(0), rows.isEmpty() || deleteFiles.orElse(1) > 0);
    }

    RowFitter newFitter() {
        return new RowFitter(
                definition.columns(),
                target.requiredColumns(),
                definition
                        .shape()
                        .findPartitioning()
                        .map(Partitioning::truncations)
                        .orElse(Map.of()));
    }

    SinkTable withDefinition(SinkDefinition evolved) {
        return new SinkTable(catalog, evolved, target);
    }

    /** A fresh handle. See {@link TableCatalog#find}. */
    TableOperations open(Consumer<String> beforeCreating) {
        return known().open(beforeCreating);
    }

    /** The fields that the sink's columns are, whatever another engine has since renamed or added. */
    Schema schema(TableMetadata table) {
        return mapping(table).schema(table, definition.columns());
    }

    ColumnMapping mapping(TableMetadata table) {
        Schema schema = table.schemasById().get(target.schemaId());
        if (schema == null) {
            throw conflict("no longer has the schema that this sink was created with");
        }
        return ColumnMapping.of(table, schema);
    }

    /** The error for a table that is not as the sink left it, which no retry will mend. */
    SqlException conflict(String what) {
        return known().conflict(what);
    }

    KnownTable known() {
        return new KnownTable(catalog, definition.database(), definition.table(), target.tableUuid());
    }
}
