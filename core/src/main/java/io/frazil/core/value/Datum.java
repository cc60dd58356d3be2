package io.frazil.core.value;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import java.util.Arrays;
import java.util.HexFormat;

/** An immutable, typed value: a literal or a parameter. Two are equal if their types and bits are. */
public final class Datum {
    private final SqlType type;
    private final byte[] rowForm;

    private Datum(SqlType type, byte[] rowForm) {
        this.type = type;
        this.rowForm = rowForm;
    }

    public static Datum of(SqlType type, Cell value) {
        Bytes encoded = new Bytes();
        RowForm.write(value, type.isWord(), encoded);
        return new Datum(type, encoded.toArray());
    }

    public static Datum ofNull(SqlType type) {
        return new Datum(type, new byte[1]);
    }

    public static Datum ofWord(SqlType type, long word) {
        return of(type, new Cell().setLong(word));
    }

    public static Datum ofBytes(SqlType type, Bytes bytes) {
        Cell value = new Cell();
        value.startBytes().append(bytes);
        return of(type, value);
    }

    public static Datum ofBoolean(boolean value) {
        return ofWord(SqlType.BOOLEAN, value ? 1 : 0);
    }

    public static Datum ofText(String text) {
        return ofBytes(SqlType.TEXT, Bytes.ofUtf8(text));
    }

    /** The inverse of {@link #rowForm}. */
    public static Datum fromRowForm(SqlType type, byte[] rowForm) {
        return new Datum(type, rowForm.clone());
    }

    public SqlType type() {
        return type;
    }

    public byte[] rowForm() {
        return rowForm.clone();
    }

    /** The length of its row form. */
    public int size() {
        return rowForm.length;
    }

    public boolean isNull() {
        return rowForm[0] == 0;
    }

    /** Copies the value into {@code target}, and returns it. */
    public Cell get(Cell target) {
        RowForm.read(reader(), type.isWord(), target);
        return target;
    }

    public Cell toCell() {
        return get(new Cell());
    }

    public void appendTo(Column column) {
        RowForm.read(reader(), column);
    }

    private ByteReader reader() {
        return new ByteReader().reset(rowForm, 0, rowForm.length);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Datum that && type.equals(that.type) && Arrays.equals(rowForm, that.rowForm);
    }

    @Override
    public int hashCode() {
        return 31 * type.hashCode() + Arrays.hashCode(rowForm);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(rowForm) + "::" + type;
    }
}
