package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.executor.expression.Scalar;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.DecodedBatch.State;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import java.util.Arrays;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a whole row of a table from a record, the stored row, defaults and generated columns, and checks it. */
final class RowAssembler implements AutoCloseable {
    /** A record is far smaller, but what is computed from it or kept beside it may not be. */
    private static final int MOST_ROW_BYTES = Bytes.MAX_LENGTH / 2;

    private final Layout layout;
    private final RowChecker checker;
    private final Workspace workspace;
    private final LongSupplier rowIds;
    private final int rowId;
    private final int[] decoded;
    private final int[] generated;
    private final int[] dropped;

    /** By column, its default or what generates it. */
    private final @Nullable Scalar[] expressions;

    private final Batch assembled;
    private final Batch stored;
    private final ByteReader reader = new ByteReader();

    RowAssembler(
            CatalogEntry table,
            RowRules rules,
            Map<Integer, Expression> generation,
            LongSupplier rowIds,
            Resources resources) {
        layout = table.layout();
        this.rowIds = rowIds;
        checker = new RowChecker(table, rules, resources);
        workspace = new Workspace(resources.allocator());
        int width = layout.columns().size();
        rowId = layout.columns().indexOf(ColumnDefinition.ROW_ID);
        int[] visible = layout.visibleIndexes();
        decoded = Arrays.stream(visible)
                .filter(column -> !generation.containsKey(column))
                .toArray();
        generated = Arrays.stream(visible).filter(generation::containsKey).toArray();
        dropped = IntStream.range(0, width)
                .filter(column -> layout.columns().get(column).isDropped())
                .toArray();
        expressions = new Scalar[width];
        generation.forEach((column, expression) -> expressions[column] = checker.compile(expression));
        rules.defaults().forEach((column, expression) -> expressions[column] = checker.compile(expression));
        assembled = workspace.newBatch(layout.types());
        stored = workspace.newBatch(layout.types());
    }

    void setNow(long time) {
        checker.setNow(time);
    }

    /** Has the last row that was assembled, which is not ended, with null for any value that could not be had. */
    Batch row() {
        return assembled;
    }

    /** The columns that a record leaves unchanged, each as the bit of its index modulo 64. */
    long unchanged(DecodedBatch records, int row) {
        long columns = 0;
        for (int column : decoded) {
            if (records.all().column(column).isNull(row) && records.state(row, column) == State.UNCHANGED) {
                columns |= 1L << column;
            }
        }
        return columns;
    }

    /** The columns that a record does not leave unchanged, as above. */
    long changed(DecodedBatch records, int row) {
        long columns = 0;
        for (int column : decoded) {
            columns |= records.state(row, column) == State.UNCHANGED ? 0 : 1L << column;
        }
        return columns;
    }

    /**
     * Assembles a row, and returns null; or returns why the table cannot take it. Bad values are not looked for.
     *
     * @param old the row form of the row that has the unchanged values, if there is one
     */
    @Nullable
    String assemble(DecodedBatch records, int row, @Nullable Bytes old) {
        assembled.clear();
        if (old != null) {
            stored.clear();
            RowForm.read(reader.reset(old), stored);
        }
        String problem = null;
        for (int column : decoded) {
            String found = append(records, row, column, old != null);
            problem = problem == null ? found : problem;
        }
        for (int column : generated) {
            String found = compute(column, GeneratingReader.FAILURE);
            problem = problem == null ? found : problem;
        }
        for (int column : dropped) {
            assembled.column(column).appendNull();
        }
        if (rowId >= 0) {
            assembled.column(rowId).appendLong(rowIds.getAsLong());
        }
        if (problem == null && (generated.length > 0 || old != null) && assembled.bytes() > MOST_ROW_BYTES) {
            problem = "the row is larger than " + (MOST_ROW_BYTES >> 20) + " MB";
        }
        return problem != null ? problem : checker.violation(assembled, 0);
    }

    /** Says which column of the key a row has null in, if any. */
    @Nullable
    String nullInKey(Batch rows, int row) {
        for (int index = 0; index < layout.key().size(); index++) {
            if (rows.column(layout.key().get(index)).isNull(row)) {
                return checker.nullIn(layout.key().get(index));
            }
        }
        return null;
    }

    private @Nullable String append(DecodedBatch records, int row, int column, boolean hasStored) {
        Column given = records.all().column(column);
        State state = given.isNull(row) ? records.state(row, column) : State.GIVEN;
        if (state == State.MISSING && expressions[column] != null) {
            return compute(column, "a default cannot be computed: ");
        }
        if (state == State.UNCHANGED && hasStored) {
            assembled.column(column).appendFrom(stored.column(column), 0);
            return null;
        }
        assembled.column(column).appendFrom(given, row);
        return state == State.UNCHANGED
                ? "column \"" + layout.columns().get(column).name()
                        + "\" is left unchanged, but the table has no such row"
                : null;
    }

    private @Nullable String compute(int column, String failure) {
        try {
            assembled.column(column).append(requireNonNull(expressions[column]).evaluate(assembled, 0));
            return null;
        } catch (SqlException e) {
            assembled.column(column).appendNull();
            return failure + e.getMessage();
        }
    }

    @Override
    public void close() {
        checker.close();
        workspace.close();
    }
}
