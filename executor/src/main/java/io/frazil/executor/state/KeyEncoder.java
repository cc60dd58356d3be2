package io.frazil.executor.state;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import java.util.List;

/** Writes the key form of some columns of a row. Not thread-safe. */
public final class KeyEncoder {
    private final int[] columns;
    private final KeyForm[] forms;

    private KeyEncoder(List<SqlType> rowTypes, List<SortKey> order) {
        columns = new int[order.size()];
        forms = new KeyForm[order.size()];
        for (int i = 0; i < columns.length; i++) {
            SortKey key = order.get(i);
            columns[i] = key.column();
            forms[i] = KeyForm.of(rowTypes.get(key.column()), key.descending(), key.nullsFirst());
        }
    }

    /** Ascending, with nulls last. */
    public static KeyEncoder of(List<SqlType> rowTypes, List<Integer> columns) {
        return ordering(
                rowTypes,
                columns.stream()
                        .map(column -> new SortKey(column, false, false))
                        .toList());
    }

    public static KeyEncoder ordering(List<SqlType> rowTypes, List<SortKey> order) {
        return new KeyEncoder(rowTypes, order);
    }

    /** Whether values of these columns that have the same key are also identical, unlike 1.0 and 1.00. */
    public static boolean isExact(List<SqlType> rowTypes, List<Integer> columns) {
        return columns.stream().map(rowTypes::get).allMatch(KeyForm::isExact);
    }

    /** Appends the row's key to {@code out}, and returns it. */
    public Bytes write(Batch batch, int row, Bytes out) {
        for (int i = 0; i < columns.length; i++) {
            forms[i].write(batch.column(columns[i]), row, out);
        }
        return out;
    }
}
