package io.frazil.core.batch;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;

/**
 * The exact, compact form in which rows are kept in state, tables, journals and spools.
 *
 * <p>A row is its values end to end, so rows concatenate. A null is the byte 0. A word is one byte, 1 plus the number
 * of its significant bytes, then those bytes, high first. Other values are a varint, 1 plus their length, then their
 * bytes. Values missing from the end read as null, so a column can be added without rewriting rows.
 *
 * <p>Equal bytes mean identical values. They do not sort, and SQL-equal values such as 1.0 and 1.00 differ: keys use
 * the key form.
 */
public final class RowForm {
    private RowForm() {}

    /** Appends a whole row, without its weight. */
    public static void write(Batch batch, int row, Bytes out) {
        for (int i = 0; i < batch.width(); i++) {
            write(batch.column(i), row, out);
        }
    }

    /** Appends some columns of a row. */
    public static void write(Batch batch, int[] columns, int row, Bytes out) {
        for (int column : columns) {
            write(batch.column(column), row, out);
        }
    }

    public static void write(Column column, int row, Bytes out) {
        if (column.isNull(row)) {
            out.appendByte(0);
        } else if (column.isWord()) {
            writeWord(column.getLong(row), out);
        } else {
            out.appendVarint(column.length(row) + 1L);
            column.copyBytes(row, out);
        }
    }

    public static void write(Cell value, boolean word, Bytes out) {
        if (value.isNull()) {
            out.appendByte(0);
        } else if (word) {
            writeWord(value.getLong(), out);
        } else {
            out.appendVarint(value.bytes().length() + 1L).append(value.bytes());
        }
    }

    /** Appends one value to every column of {@code target}. The caller ends the row. */
    public static void read(ByteReader in, Batch target) {
        for (int i = 0; i < target.width(); i++) {
            read(in, target.column(i));
        }
    }

    public static void read(ByteReader in, Column target) {
        int length = readLength(in);
        if (length < 0) {
            target.appendNull();
        } else if (target.isWord()) {
            target.appendLong(readWord(in, length));
        } else {
            target.appendBytes(in.array(), in.skip(length), length);
        }
    }

    public static void read(ByteReader in, boolean word, Cell target) {
        int length = readLength(in);
        if (length < 0) {
            target.setNull();
        } else if (word) {
            target.setLong(readWord(in, length));
        } else {
            target.startBytes().append(in.array(), in.skip(length), length);
        }
    }

    /** Moves past one value of any type. */
    public static void skip(ByteReader in) {
        in.skip(Math.max(0, readLength(in)));
    }

    /** Appends every row with its weight, which is how changes are journaled and spooled. */
    public static void writeChanges(Batch batch, Bytes out) {
        for (int row = 0; row < batch.size(); row++) {
            out.appendSignedVarint(batch.weight(row));
            write(batch, row, out);
        }
    }

    /** Reads what {@link #writeChanges} wrote, until {@code target} is full or nothing is left. */
    public static void readChanges(ByteReader in, Batch target) {
        while (in.hasRemaining() && !target.isFull()) {
            long weight = in.readSignedVarint();
            read(in, target);
            target.endRow(weight);
        }
    }

    private static int readLength(ByteReader in) {
        return in.hasRemaining() ? (int) in.readVarint() - 1 : -1;
    }

    private static void writeWord(long value, Bytes out) {
        int length = value == 0 ? 0 : (72 - Long.numberOfLeadingZeros(value ^ (value >> 63))) >> 3;
        int at = out.extend(1 + Long.BYTES);
        out.array()[at] = (byte) (length + 1);
        Bytes.putLong(out.array(), at + 1, value << (64 - 8 * length));
        out.truncate(at + 1 + length);
    }

    private static long readWord(ByteReader in, int length) {
        byte[] array = in.array();
        int at = in.skip(length);
        if (length == 0) {
            return 0;
        }
        long value = array[at];
        for (int i = 1; i < length; i++) {
            value = (value << 8) | (array[at + i] & 0xff);
        }
        return value;
    }
}
