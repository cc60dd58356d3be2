package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes and takes apart the keys of an index, for one thread. <strong>Keys are stored, so this layout never
 * changes:</strong> the key forms of the declared columns; the row's key in its relation; the row form of the columns
 * that the index holds; and, in four bytes each, where the second and the third of those parts begin.
 */
final class IndexKeys {
    private static final int TRAILER = 2 * Integer.BYTES;

    private final int declared;
    private final int[] positions;
    private final KeyForm[] forms;

    IndexKeys(IndexLayout layout) {
        declared = layout.order().size();
        List<SortKey> key = Stream.concat(
                        layout.order().stream(), layout.relationKey().stream().map(SortKey::ascending))
                .toList();
        positions = new int[key.size()];
        forms = new KeyForm[key.size()];
        for (int i = 0; i < forms.length; i++) {
            SortKey column = key.get(i);
            positions[i] = layout.columns().indexOf(column.column());
            forms[i] = KeyForm.of(layout.types().get(positions[i]), column.descending(), column.nullsFirst());
        }
    }

    /** Appends the key of a row that has the index's columns to an empty buffer. */
    void write(Batch rows, int row, Bytes key) {
        writeColumns(rows, row, 0, declared, key);
        int relationKeyStart = key.length();
        writeColumns(rows, row, declared, forms.length, key);
        int rowStart = key.length();
        RowForm.write(rows, row, key);
        key.appendInt(relationKeyStart).appendInt(rowStart);
    }

    /** The part of a key that the declared columns make. */
    static Bytes declaredKey(Bytes key, Bytes target) {
        return target.set(key.array(), 0, Bytes.intAt(key.array(), key.length() - TRAILER));
    }

    static Bytes relationKey(Bytes key, Bytes target) {
        int start = Bytes.intAt(key.array(), key.length() - TRAILER);
        return target.set(key.array(), start, rowStart(key) - start);
    }

    static Bytes appendRow(Bytes key, Bytes target) {
        return target.append(key.array(), rowStart(key), key.length() - TRAILER - rowStart(key));
    }

    private static int rowStart(Bytes key) {
        return Bytes.intAt(key.array(), key.length() - Integer.BYTES);
    }

    private void writeColumns(Batch rows, int row, int from, int to, Bytes key) {
        for (int i = from; i < to; i++) {
            forms[i].write(rows.column(positions[i]), row, key);
        }
    }
}
