package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneId;

/** PostgreSQL's text input and output for one type. An instance may hold scratch space, so it serves one thread. */
public interface TextForm {
    /** The form of {@code type} for a connection or plan in {@code zone}. */
    static TextForm of(SqlType type, ZoneId zone) {
        return TextForms.of(type, zone);
    }

    /** Appends the text of a value that is not null. */
    void format(Cell value, Bytes out);

    /**
     * Reads UTF-8 text as an assignment to a column would: rounded to the type's modifiers, or refused with
     * PostgreSQL's SQLSTATE and message.
     */
    void parse(byte[] text, int offset, int length, Cell out);

    static Datum parse(SqlType type, String text, ZoneId zone) {
        Bytes bytes = Bytes.ofUtf8(text);
        Cell value = new Cell();
        of(type, zone).parse(bytes.array(), 0, bytes.length(), value);
        return Datum.of(type, value);
    }

    /** The text of a value, or {@code null} spelled out, as messages show it. */
    static String show(Datum value, ZoneId zone) {
        if (value.isNull()) {
            return "null";
        }
        Bytes out = new Bytes();
        of(value.type(), zone).format(value.toCell(), out);
        return out.toString();
    }
}
