package io.frazil.core.value;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;

/**
 * A reusable cursor over the fields of a struct, whose bytes it borrows. A struct is stored as a row is: to write one,
 * append every field in order with {@link RowForm#write(Cell, boolean, Bytes)}.
 */
public final class StructReader {
    private final SqlType type;
    private final ByteReader in = new ByteReader();
    private int next;

    public StructReader(SqlType type) {
        this.type = type;
    }

    /** Points before the first field of {@code struct}. */
    public StructReader reset(Bytes struct) {
        in.reset(struct);
        next = 0;
        return this;
    }

    /** Reads the next field into {@code target}, and returns it. */
    public Cell next(Cell target) {
        RowForm.read(in, type.fields().get(next++).type().isWord(), target);
        return target;
    }
}
