package io.frazil.iceberg.schema;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Makes rows into what Iceberg will hold. An instance serves one thread. */
public final class RowFitter {
    private final List<Field> columns;
    private final ValueFitter[] fitters;
    private final int[] columnsToFit;
    private final int[] requiredColumns;

    /**
     * A fitter for a table.
     *
     * @param required the columns in which it allows no null
     * @param truncations by column, the width to which its partitioning truncates
     */
    public RowFitter(List<Field> storedColumns, List<Integer> required, Map<Integer, Integer> truncations) {
        columns = storedColumns;
        requiredColumns = required.stream().mapToInt(Integer::intValue).toArray();
        fitters = columns.stream().map(column -> ValueFitter.of(column.type())).toArray(ValueFitter[]::new);
        truncations.forEach((column, width) -> fitters[column] =
                fitters[column].truncatable(columns.get(column).type(), width));
        columnsToFit = IntStream.range(0, fitters.length)
                .filter(column -> !fitters[column].equals(ValueFitter.UNCHANGED))
                .toArray();
    }

    /** Rounds a row's numerics in place, or throws an error that names the column and shows the row. */
    public void fit(Cell[] row) {
        for (int column : requiredColumns) {
            if (row[column].isNull()) {
                throw new SqlException(
                                SqlState.NOT_NULL_VIOLATION,
                                "column \"" + columns.get(column).name()
                                        + "\" is null, but the Iceberg table requires it")
                        .withDetail(describe(row));
            }
        }
        for (int column : columnsToFit) {
            try {
                if (!row[column].isNull()) {
                    fitters[column].fit(row[column]);
                }
            } catch (SqlException e) {
                String message = "column \"" + columns.get(column).name() + "\" has " + e.getMessage()
                        + ", which Iceberg cannot hold";
                throw new SqlException(e.state(), message).withDetail(describe(row));
            }
        }
    }

    private String describe(Cell[] row) {
        StringJoiner text = new StringJoiner(", ", "Failing row contains (", ").");
        for (int i = 0; i < row.length; i++) {
            text.add(TextForm.show(Datum.of(columns.get(i).type(), row[i]), ZoneOffset.UTC));
        }
        return text.toString();
    }
}
