package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntFunction;

/** Makes the keys of a keyed relation's rows, for one thread. */
final class RowKeys {
    private final int[] columns;
    private final KeyForm[] forms;

    RowKeys(RelationLayout layout) {
        this(layout.key(), layout.types()::get);
    }

    RowKeys(List<Integer> key, IntFunction<SqlType> typeOf) {
        columns = new int[key.size()];
        forms = new KeyForm[key.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = key.get(i);
            forms[i] = KeyForm.ascending(typeOf.apply(columns[i]));
        }
    }

    /** Replaces the content of {@code key}, and returns it. */
    Bytes of(Batch rows, int row, Bytes key) {
        key.clear();
        for (int i = 0; i < columns.length; i++) {
            forms[i].write(rows.column(columns[i]), row, key);
        }
        return key;
    }
}
