package io.frazil.core.value;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.SqlType;

/** Appends elements to the bytes of an array, which need no beginning or end. See {@link ArrayReader}. */
public final class ArrayWriter {
    private final boolean word;
    private final Cell scratch = new Cell();

    public ArrayWriter(SqlType element) {
        word = element.isWord();
    }

    public static SqlException multidimensional() {
        return SqlException.unsupported("an array of more than one dimension");
    }

    public static SqlException otherLowerBound() {
        return SqlException.unsupported("an array whose subscripts do not start at 1");
    }

    /** Appends an element, which may be null. */
    public void add(Cell element, Bytes array) {
        RowForm.write(element, word, array);
    }

    public void addLong(long element, Bytes array) {
        add(scratch.setLong(element), array);
    }

    public void addBytes(byte[] element, int offset, int length, Bytes array) {
        scratch.startBytes().append(element, offset, length);
        add(scratch, array);
    }
}
