package io.frazil.iceberg.upsert;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.List;

/** The primary keys of rows, in key form, so that values that SQL calls equal are one key. Serves one thread. */
public final class RowKeys {
    private final KeyForm[] forms;
    private final Bytes key = new Bytes();

    /** For a key whose columns have the stored {@code types}. */
    public RowKeys(List<SqlType> types) {
        forms = types.stream().map(KeyForm::ascending).toArray(KeyForm[]::new);
    }

    /** The key of a row of a batch that begins with the key's columns. It is valid until the next call. */
    public Bytes of(Batch keyColumns, int row) {
        key.clear();
        for (int i = 0; i < forms.length; i++) {
            forms[i].write(keyColumns.column(i), row, key);
        }
        return key;
    }

    Bytes of(Cell[] keyValues) {
        key.clear();
        for (int i = 0; i < forms.length; i++) {
            forms[i].write(keyValues[i], key);
        }
        return key;
    }
}
