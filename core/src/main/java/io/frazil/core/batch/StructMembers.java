package io.frazil.core.batch;

import io.frazil.core.value.Cell;

/** Reads one field of the structs in a column, whose values are in {@link RowForm}, where they lie. Not thread-safe. */
public final class StructMembers {
    private final int index;
    private final boolean word;
    /** Where the bytes of the field that was last found start, in the column's data. */
    private int start;

    /** For the field at {@code index}, whose type is held in a {@code word} or else in bytes. */
    public StructMembers(int index, boolean word) {
        this.index = index;
        this.word = word;
    }

    /** Reads the field of a row into {@code target}, and returns it. */
    public Cell get(Column structs, int row, Cell target) {
        int length = find(structs, row);
        if (length < 0) {
            return target.setNull();
        }
        if (word) {
            return target.setLong(wordOf(structs, length));
        }
        structs.copyData(start, length, target.startBytes());
        return target;
    }

    /** Appends the field of each row from {@code from} up to {@code to}. */
    public void append(Column structs, int from, int to, Column target) {
        for (int row = from; row < to; row++) {
            int length = find(structs, row);
            if (length < 0) {
                target.appendNull();
            } else if (word) {
                target.appendLong(wordOf(structs, length));
            } else {
                target.appendData(structs, start, length);
            }
        }
    }

    /** Returns the field's length, which is negative for a null. A null struct has no bytes, so all its fields are null. */
    private int find(Column structs, int row) {
        int at = structs.offset(row);
        int end = structs.offset(row + 1);
        for (int field = 0; at < end; field++) {
            int next = structs.dataByte(at++);
            int length = next & 0x7f;
            for (int shift = 7; next < 0; shift += 7) {
                next = structs.dataByte(at++);
                length |= (next & 0x7f) << shift;
            }
            if (field == index) {
                start = at;
                return length - 1;
            }
            at += Math.max(0, length - 1);
        }
        return -1;
    }

    private long wordOf(Column structs, int length) {
        return length == 0 ? 0 : structs.dataWord(start) >> (Long.SIZE - Byte.SIZE * length);
    }
}
