package io.frazil.engine.session;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlException.Part;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.SortKey;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.sql.catalog.Relation;
import java.time.ZoneId;
import java.util.List;

/** Words the errors for rows that break a table's constraints. */
public record Violations(Relation table, ZoneId zone) {
    public SqlException nullValue(Batch rows, int row, int column) {
        return error(
                        SqlState.NOT_NULL_VIOLATION,
                        "null value in column \"" + nameOf(column) + "\" of relation \"" + table.name()
                                + "\" violates not-null constraint")
                .withDetail("Failing row contains ("
                        + show(rows, row, table.layout().visible()) + ").")
                .with(Part.COLUMN, nameOf(column));
    }

    /** For a row whose primary key is taken. */
    public SqlException duplicateKey(Batch rows, int row) {
        return duplicate(
                requireNonNullElse(table.layout().keyName(), table.name() + "_pkey"),
                table.layout().key(),
                rows,
                row);
    }

    public SqlException duplicate(CatalogEntry index, Batch rows, int row) {
        return duplicate(index.name(), columnsOf(index), rows, row);
    }

    /** For a row that keeps a unique index from being created, given as the columns that the index holds. */
    SqlException repeated(CatalogEntry index, Batch held) {
        List<Integer> positions = columnsOf(index).stream()
                .map(((Body.Index) index.body()).scan().columns()::indexOf)
                .toList();
        return error(SqlState.UNIQUE_VIOLATION, "could not create unique index \"" + index.name() + "\"")
                .withDetail("Key (" + names(columnsOf(index)) + ")=(" + show(held, 0, positions) + ") is duplicated.")
                .with(Part.CONSTRAINT, index.name());
    }

    private SqlException duplicate(String constraint, List<Integer> columns, Batch rows, int row) {
        return error(SqlState.UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + constraint + "\"")
                .withDetail("Key (" + names(columns) + ")=(" + show(rows, row, columns) + ") already exists.")
                .with(Part.CONSTRAINT, constraint);
    }

    private SqlException error(SqlState state, String message) {
        return new SqlException(state, message)
                .with(Part.SCHEMA, table.schema())
                .with(Part.TABLE, table.name());
    }

    private static List<Integer> columnsOf(CatalogEntry index) {
        return ((Body.Index) index.body()).order().stream().map(SortKey::column).toList();
    }

    private String nameOf(int column) {
        return table.columns().get(column).name();
    }

    private String names(List<Integer> columns) {
        return columns.stream().map(this::nameOf).collect(joining(", "));
    }

    private String show(Batch rows, int row, List<Integer> columns) {
        return columns.stream()
                .map(rows::column)
                .map(column -> TextForm.show(Datum.of(column.type(), column.get(row, new Cell())), zone))
                .collect(joining(", "));
    }
}
