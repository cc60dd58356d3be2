package io.frazil.core.form;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Characters;
import io.frazil.core.value.Interval;

/**
 * The key forms. <strong>Keys are stored, so these layouts never change.</strong>
 *
 * <p>A null is the byte 0 or 255. Every other key begins with a byte between those, and is inverted to descend.
 *
 * <ul>
 *   <li>Words other than floats: 128 plus the number of significant bytes, or 127 minus it if negative; those bytes.
 *   <li>Floats: 1; the bits, with the sign flipped or, if negative, all flipped. There is one zero and one NaN.
 *   <li>Text: 1; the UTF-8, without the padding of a {@code char(n)}; 0.
 *   <li>Binary strings, UUIDs and named OIDs: 1; the bytes, with 255 after each 0; 0, 0.
 *   <li>Intervals: the whole days and the remaining microseconds, as two words.
 *   <li>Arrays and structs: 1; the ascending keys of the members; 0.
 *   <li>Numbers and JSON: see {@link DecimalKey} and {@link JsonbKey}.
 * </ul>
 */
final class KeyEncoder implements KeyForm {
    static final int PRESENT = 1;
    static final int END = 0;

    /** Appends the ascending key of a value that is not null. */
    interface Ascending {
        void write(Cell value, Bytes out);
    }

    private enum Shape {
        INTEGER,
        FLOAT,
        TEXT,
        OTHER
    }

    private final Shape shape;
    private final Ascending ascending;
    private final boolean descending;
    private final int nullKey;
    private final Cell scratch = new Cell();

    KeyEncoder(SqlType type, boolean descending, boolean nullsFirst) {
        this.shape = switch (type.kind().keyFamily()) {
            case FLOAT8 -> Shape.FLOAT;
            case TEXT -> Shape.TEXT;
            default -> type.isWord() ? Shape.INTEGER : Shape.OTHER;
        };
        this.ascending = ascending(type);
        this.descending = descending;
        this.nullKey = nullsFirst ? 0 : 0xff;
    }

    @Override
    public void write(Cell value, Bytes out) {
        if (value.isNull()) {
            out.appendByte(nullKey);
            return;
        }
        int start = out.length();
        ascending.write(value, out);
        if (descending) {
            invert(out, start);
        }
    }

    @Override
    public void write(Column column, int row, Bytes out) {
        if (column.isNull(row)) {
            out.appendByte(nullKey);
            return;
        }
        int start = out.length();
        // The common types are read straight from the column, without a virtual call.
        if (shape == Shape.INTEGER) {
            writeInteger(column.getLong(row), out);
        } else if (shape == Shape.TEXT) {
            column.copyBytes(row, out.appendByte(PRESENT));
            out.appendByte(END);
        } else if (shape == Shape.FLOAT) {
            writeFloat(column.getDouble(row), out);
        } else {
            ascending.write(column.get(row, scratch), out);
        }
        if (descending) {
            invert(out, start);
        }
    }

    static void writeInteger(long value, Bytes out) {
        long sign = value >> 63;
        int length = (71 - Long.numberOfLeadingZeros(value ^ sign)) >> 3;
        int at = out.extend(1 + Long.BYTES);
        byte[] array = out.array();
        array[at] = (byte) ((0x80 + length) ^ sign);
        Bytes.putLong(array, at + 1, value << (64 - 8 * length));
        out.truncate(at + 1 + length);
    }

    static void invert(Bytes out, int start) {
        byte[] array = out.array();
        for (int at = start; at < out.length(); at++) {
            array[at] = (byte) ~array[at];
        }
    }

    private static Ascending ascending(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, INT2, INT4, INT8, OID, XID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                (value, out) -> writeInteger(value.getLong(), out);
            case FLOAT4, FLOAT8 -> (value, out) -> writeFloat(value.getDouble(), out);
            case TEXT, VARCHAR, NAME, CHAR, PG_NODE_TREE, ACLITEM, JSON, VOID, UNKNOWN ->
                (value, out) -> out.appendByte(PRESENT).append(value.bytes()).appendByte(END);
            case BPCHAR -> KeyEncoder::writeUnpadded;
            case BYTEA, UUID, REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE ->
                KeyEncoder::writeBinary;
            case NUMERIC -> new DecimalKey();
            case INTERVAL -> intervals();
            case JSONB -> new JsonbKey();
            case ARRAY, STRUCT, INT2VECTOR, OIDVECTOR -> members(type.asArray());
        };
    }

    private static void writeFloat(double value, Bytes out) {
        // Adding zero turns a negative zero into a positive one.
        long bits = Double.doubleToLongBits(value + 0.0);
        out.appendByte(PRESENT).appendLong(bits ^ ((bits >> 63) | Long.MIN_VALUE));
    }

    private static void writeUnpadded(Cell value, Bytes out) {
        Bytes text = value.bytes();
        out.appendByte(PRESENT)
                .append(text.array(), 0, Characters.unpaddedLength(text))
                .appendByte(END);
    }

    private static void writeBinary(Cell value, Bytes out) {
        Bytes bytes = value.bytes();
        out.appendByte(PRESENT);
        for (int at = 0; at < bytes.length(); at++) {
            out.appendByte(bytes.byteAt(at));
            if (bytes.byteAt(at) == END) {
                out.appendByte(0xff);
            }
        }
        out.appendByte(END).appendByte(END);
    }

    private static Ascending intervals() {
        Interval interval = new Interval();
        return (value, out) -> {
            writeInteger(interval.read(value.bytes()).wholeDays(), out);
            writeInteger(interval.microsBeyondWholeDays(), out);
        };
    }

    private static Ascending members(SqlType type) {
        Members<KeyForm> members = new Members<>(type, KeyForm::ascending);
        return (value, out) -> {
            out.appendByte(PRESENT);
            for (members.reset(value.bytes()); members.next(); ) {
                members.form().write(members.value(), out);
            }
            out.appendByte(END);
        };
    }
}
