package io.frazil.engine.statement.table;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Identifiers;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Violations;
import io.frazil.engine.system.RowBuffer;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Relation;
import io.frazil.store.IndexVersion;
import io.frazil.store.RelationVersion;
import io.frazil.store.TableWrites;
import io.frazil.store.UniqueKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one statement's rows to a table, in its transaction, and enforces NOT NULL and uniqueness. */
public final class TableWriter implements AutoCloseable {
    /** Decides what becomes of a row whose key is taken by the row that has the key {@code holder} in the table. */
    public interface OnConflict {
        void handle(Bytes holder, Batch proposed, int row);
    }

    private static final OnConflict NEVER = (holder, proposed, row) -> {
        throw new IllegalStateException("a conflict without an arbiter");
    };

    private record Unique(CatalogEntry index, UniqueKeys keys, IndexVersion committed) {}

    private final Relation table;
    private final List<Unique> uniques = new ArrayList<>();
    private final Violations violations;
    private final Execution execution;
    private final RelationVersion version;
    private final TableWrites writes;
    private final @Nullable RowBuffer affected;
    /** The column of the row id, or -1 if the table has a primary key. */
    private final int rowId;

    private final int[] oldColumns;
    private final int[] newColumns;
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
    public TableWriter(
            String command, Relation table, boolean removesRows, @Nullable RowBuffer affected, Execution execution) {
        execution.transaction().checkWritable(command);
        CapturedTables.refuseWrites(execution.catalog().get(table.id()));
        if (removesRows && table.appendOnly()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot change or remove rows of append-only table \"" + table.name() + "\"");
        }
        execution.transaction().checkDiskSpace();
        this.table = table;
        this.execution = execution;
        this.affected = affected;
        List<ColumnDefinition> columns =
                execution.catalog().get(table.id()).layout().columns();
        rowId = columns.indexOf(ColumnDefinition.ROW_ID);
        oldColumns = new int[columns.size()];
        newColumns = new int[columns.size()];
        for (int column = 0; column < columns.size(); column++) {
            oldColumns[column] = column;
            newColumns[column] = columns.size() + column;
        }
        RelationVersion stored = execution.moment().table(table.id());
        version = execution.session().mayBlock() ? stored : stored.atOnce();
        writes = execution.transaction().writesTo(table, execution.moment(), removesRows || rowId < 0);
        violations = new Violations(table, execution.session().settings().zone());
        writes.uniques()
                .forEach((id, keys) -> uniques.add(new Unique(
                        execution.catalog().get(id), keys, execution.moment().index(id))));
        if (!uniques.isEmpty()) {
            execution.session().checkMayBlock();
        }
        workspace = new Workspace(execution.allocator());
        identifiers = execution.services().loop().identifiers();
        rowIds = workspace.newColumn(SqlType.INT8);
    }

    /** The number of rows inserted, updated or deleted so far. */
    public long count() {
        return count;
    }

    /** Inserts whole rows, each as often as its weight. A row id, if they have one, is replaced by a new one. */
    public void insert(Batch rows) {
        insert(rows, Set.of(), NEVER);
    }

    /** As {@link #insert(Batch)}, but a row whose key is taken in one of the {@code arbiters} goes to {@code onConflict}. */
    public void insert(Batch rows, Set<Long> arbiters, OnConflict onConflict) {
        Batch identified = rowId < 0 ? rows : withRowIds(rows);
        for (int row = 0; row < rows.size(); row++) {
            for (long copies = rows.weight(row); copies > 0; copies--) {
                if (rowId >= 0) {
                    // Each copy needs a row id of its own.
                    identified.column(rowId).truncate(row);
                    identified.column(rowId).appendLong(identifiers.newRow());
                    insertOne(identified, row, null, arbiters, onConflict);
                } else {
                    insertOne(rows, row, version, arbiters, onConflict);
                }
                if (copies % Batch.FULL_ROWS == 0) {
                    execution.transaction().account();
                }
            }
        }
        execution.transaction().account();
    }

    /** Takes each old row followed by its new one. An old row that comes again is left as it was first changed. */
    public void update(Batch changes) {
        Batch before = changes.select(oldColumns);
        Batch after = changes.select(newColumns);
        for (int row = 0; row < changes.size(); row++) {
            if (!writes.writtenByStatement(writes.keyOf(before, row))) {
                writes.delete(before, row);
                insertOne(after, row, rowId < 0 ? version : null, Set.of(), NEVER);
            }
        }
        execution.transaction().account();
    }

    public void delete(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            if (!writes.writtenByStatement(writes.keyOf(rows, row))) {
                writes.delete(rows, row);
                written(rows, row);
            }
        }
        execution.transaction().account();
    }

    /** The row that has the key of a proposed one, followed by the proposed one. */
    public RowBuffer conflict(Bytes holder, Batch proposed, int row) {
        if (writes.writtenByStatement(holder)) {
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
        writes.findExisting(holder, version, conflicting.select(oldColumns));
        conflicting.select(newColumns).appendRow(proposed, row, 1);
        RowBuffer pair = new RowBuffer(conflicting.types());
        pair.addAll(conflicting);
        return pair;
    }

    /** {@code existing} is null if the row's key in the table is known to be free. */
    private void insertOne(
            Batch rows, int row, @Nullable RelationVersion existing, Set<Long> arbiters, OnConflict onConflict) {
        for (int column : oldColumns) {
            if (rows.column(column).isNull(row) && table.columns().get(column).notNull()) {
                throw violations.nullValue(rows, row, column);
            }
        }
        boolean keyTaken = existing != null && writes.has(writes.keyOf(rows, row), existing);
        if (keyTaken && arbiters.contains(table.id())) {
            onConflict.handle(writes.keyOf(rows, row), rows, row);
            return;
        }
        Unique violated = null;
        for (int i = 0; i < uniques.size(); i++) {
            Unique unique = uniques.get(i);
            Bytes holder = unique.keys.holder(rows, row, unique.committed);
            if (holder != null && arbiters.contains(unique.index.id())) {
                onConflict.handle(holder, rows, row);
                return;
            }
            violated = holder != null && violated == null ? unique : violated;
        }
        if (keyTaken) {
            throw violations.duplicateKey(rows, row);
        }
        if (violated != null) {
            throw violations.duplicate(violated.index, rows, row);
        }
        writes.insert(rows, row, null);
        written(rows, row);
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

    @Override
    public void close() {
        workspace.close();
    }
}
