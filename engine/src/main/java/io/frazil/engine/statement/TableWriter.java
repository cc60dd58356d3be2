package io.frazil.engine.statement;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlException.Part;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.engine.epoch.Identifiers;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.RowBuffer;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Relation;
import io.frazil.store.RelationVersion;
import io.frazil.store.TableWrites;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one statement's rows to a table, in its transaction, and enforces NOT NULL and the primary key. */
final class TableWriter implements AutoCloseable {
    /** Decides what becomes of a row whose key is taken. */
    interface OnConflict {
        void handle(Batch proposed, int row);
    }

    private final Relation table;
    private final Execution execution;
    private final RelationVersion version;
    private final TableWrites writes;
    private final @Nullable RowBuffer affected;
    /** The column of the row id, or -1 if the table has a primary key. */
    private final int rowId;

    private final int[] oldColumns;
    private final int[] newColumns;
    private final int[] requiredColumns;
    private final Workspace workspace;
    private final Identifiers identifiers;
    private final Column rowIds;
    private @Nullable Batch conflicting;
    private long count;

    /**
     * Starts writing.
     *
     * @param removesRows whether the statement may update or delete
     * @param affected takes each row that is written or, by DELETE, removed
     */
    TableWriter(
            String command, Relation table, boolean removesRows, @Nullable RowBuffer affected, Execution execution) {
        execution.transaction().checkWritable(command);
        if (removesRows && table.appendOnly()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot change or remove rows of append-only table \"" + table.name() + "\"");
        }
        execution.transaction().checkDiskSpace();
        this.table = table;
        this.execution = execution;
        this.affected = affected;
        List<ColumnDefinition> columns = table.columns();
        rowId = columns.indexOf(ColumnDefinition.ROW_ID);
        oldColumns = IntStream.range(0, columns.size()).toArray();
        newColumns = IntStream.range(columns.size(), 2 * columns.size()).toArray();
        requiredColumns = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).notNull())
                .toArray();
        version = execution.moment().table(table.id());
        writes = execution.transaction().writesTo(table, execution.moment(), removesRows || rowId < 0);
        workspace = new Workspace(execution.allocator());
        identifiers = execution.services().loop().identifiers();
        rowIds = workspace.newColumn(SqlType.INT8);
    }

    /** The number of rows inserted, updated or deleted so far. */
    long count() {
        return count;
    }

    /** Inserts whole rows, each as often as its weight. A row id, if they have one, is replaced by a new one. */
    void insert(Batch rows, OnConflict onConflict) {
        Batch identified = rowId < 0 ? rows : withRowIds(rows);
        for (int row = 0; row < rows.size(); row++) {
            for (long copies = rows.weight(row); copies > 0; copies--) {
                if (rowId >= 0) {
                    // Each copy needs a row id of its own.
                    identified.column(rowId).truncate(row);
                    identified.column(rowId).appendLong(identifiers.newRow());
                    insertOne(identified, row, null, onConflict);
                } else {
                    insertOne(rows, row, version, onConflict);
                }
                if (copies % Batch.FULL_ROWS == 0) {
                    execution.transaction().account();
                }
            }
        }
        execution.transaction().account();
    }

    /** Takes each old row followed by its new one. An old row that comes again is left as it was first changed. */
    void update(Batch changes) {
        Batch before = changes.select(oldColumns);
        Batch after = changes.select(newColumns);
        for (int row = 0; row < changes.size(); row++) {
            if (!writes.writtenByStatement(before, row)) {
                writes.delete(before, row);
                insertOne(after, row, version, this::refuseDuplicate);
            }
        }
        execution.transaction().account();
    }

    void delete(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            if (!writes.writtenByStatement(rows, row)) {
                writes.delete(rows, row);
                written(rows, row);
            }
        }
        execution.transaction().account();
    }

    /** The row that has the key of a proposed one, followed by the proposed one. */
    RowBuffer conflict(Batch proposed, int row) {
        if (writes.writtenByStatement(proposed, row)) {
            throw new SqlException(
                            SqlState.CARDINALITY_VIOLATION,
                            "ON CONFLICT DO UPDATE command cannot affect row a second time")
                    .withHint("Make sure that no two rows of the statement have the same key.");
        }
        List<SqlType> types = table.layout().types();
        if (conflicting == null) {
            conflicting = workspace.newBatch(
                    Stream.concat(types.stream(), types.stream()).toList());
        }
        conflicting.clear();
        writes.findExisting(proposed, row, version, conflicting.select(oldColumns));
        conflicting.select(newColumns).appendRow(proposed, row, 1);
        RowBuffer pair = new RowBuffer(conflicting.types());
        pair.addAll(conflicting);
        return pair;
    }

    void refuseDuplicate(Batch rows, int row) {
        List<Integer> key = table.layout().key();
        String names =
                key.stream().map(column -> table.columns().get(column).name()).collect(joining(", "));
        String constraint = requireNonNullElse(table.layout().keyName(), table.name() + "_pkey");
        throw new SqlException(
                        SqlState.UNIQUE_VIOLATION,
                        "duplicate key value violates unique constraint \"" + constraint + "\"")
                .withDetail("Key (" + names + ")=(" + show(rows, row, key.stream()) + ") already exists.")
                .with(Part.SCHEMA, table.schema())
                .with(Part.TABLE, table.name())
                .with(Part.CONSTRAINT, constraint);
    }

    private void insertOne(Batch rows, int row, @Nullable RelationVersion existing, OnConflict onConflict) {
        for (int column : requiredColumns) {
            if (rows.column(column).isNull(row)) {
                throw nullViolation(rows, row, column);
            }
        }
        if (writes.insert(rows, row, existing)) {
            written(rows, row);
        } else {
            onConflict.handle(rows, row);
        }
    }

    /** The same rows, whose row ids are still to be appended. */
    private Batch withRowIds(Batch rows) {
        Column[] columns = new Column[oldColumns.length];
        Arrays.setAll(columns, column -> column == rowId ? rowIds : rows.column(column));
        return Batch.of(columns, rows.weights());
    }

    private void written(Batch rows, int row) {
        count++;
        if (affected != null) {
            affected.addRow(rows, row);
        }
    }

    private SqlException nullViolation(Batch rows, int row, int column) {
        Stream<Integer> shown = table.layout().visible().stream();
        return new SqlException(
                        SqlState.NOT_NULL_VIOLATION,
                        "null value in column \"" + table.columns().get(column).name() + "\" of relation \""
                                + table.name() + "\" violates not-null constraint")
                .withDetail("Failing row contains (" + show(rows, row, shown) + ").")
                .with(Part.SCHEMA, table.schema())
                .with(Part.TABLE, table.name())
                .with(Part.COLUMN, table.columns().get(column).name());
    }

    private String show(Batch rows, int row, Stream<Integer> columns) {
        return columns.map(index -> {
                    Column column = rows.column(index);
                    Datum value = Datum.of(column.type(), column.get(row, new Cell()));
                    return TextForm.show(value, execution.session().settings().zone());
                })
                .collect(joining(", "));
    }

    @Override
    public void close() {
        workspace.close();
    }
}
