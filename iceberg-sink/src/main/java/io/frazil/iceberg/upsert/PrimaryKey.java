package io.frazil.iceberg.upsert;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/**
 * The key of an upsert sink.
 *
 * @param row all of the sink's columns
 * @param columns the indexes of the key's
 */
public record PrimaryKey(List<Field> row, List<Integer> columns) {
    public List<SqlType> types() {
        return columns.stream().map(column -> row.get(column).type()).toList();
    }

    List<SqlType> rowTypes() {
        return Field.types(row);
    }

    SqlType type(int place) {
        return row.get(columns.get(place)).type();
    }

    /** The error for a key that two rows have. Its values are read, in order, from what each column's index gives. */
    SqlException violation(IntFunction<ByteReader> values) {
        StringJoiner names = new StringJoiner(", ", "(", ")");
        StringJoiner shown = new StringJoiner(", ", "(", ")");
        Cell value = new Cell();
        for (int column : columns) {
            Field field = row.get(column);
            RowForm.read(values.apply(column), field.type().isWord(), value);
            names.add(field.name());
            shown.add(TextForm.show(Datum.of(field.type(), value), ZoneOffset.UTC));
        }
        return new SqlException(
                        SqlState.UNIQUE_VIOLATION,
                        "the sink's primary_key is not unique: duplicate key " + names + "=" + shown)
                .withHint("Remove the duplicate, or make the query give one row for each key, as with DISTINCT ON.");
    }
}
