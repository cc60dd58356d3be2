package io.frazil.executor.harness;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.form.TextForm;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A row as the texts of its values, any of which may be null. Times are in UTC. */
public record Row(List<String> values) {
    public static Row of(Object... values) {
        return new Row(Arrays.stream(values)
                .map(value -> value == null ? null : value.toString())
                .toList());
    }

    public static Row read(Batch batch, int row) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < batch.width(); i++) {
            Column column = batch.column(i);
            Datum value = Datum.of(column.type(), column.get(row, new Cell()));
            values.add(value.isNull() ? null : TextForm.show(value, ZoneOffset.UTC));
        }
        return new Row(values);
    }

    public String get(int column) {
        return values.get(column);
    }

    public Long getLong(int column) {
        return get(column) == null ? null : Long.valueOf(get(column));
    }

    public Row select(List<Integer> columns) {
        return new Row(columns.stream().map(values::get).toList());
    }

    public Row concat(Row other) {
        List<String> both = new ArrayList<>(values);
        both.addAll(other.values);
        return new Row(both);
    }

    public void appendTo(Batch batch, long weight) {
        for (int i = 0; i < values.size(); i++) {
            Column column = batch.column(i);
            if (get(i) == null) {
                column.appendNull();
            } else {
                TextForm.parse(column.type(), get(i), ZoneOffset.UTC).appendTo(column);
            }
        }
        batch.endRow(weight);
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
