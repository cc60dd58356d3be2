package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.time.ZoneId;

/** Structs, written as PostgreSQL's records are: {@code (1,,"a b")}, where nothing at all is a null. */
final class StructText implements TextForm {
    private final Members<TextForm> fields;
    private final Bytes field = new Bytes();

    StructText(SqlType type, ZoneId zone) {
        fields = new Members<>(type, member -> TextForm.of(member, zone));
    }

    @Override
    public void format(Cell value, Bytes out) {
        out.appendByte('(');
        for (fields.reset(value.bytes()); fields.next(); ) {
            if (fields.index() > 0) {
                out.appendByte(',');
            }
            if (!fields.value().isNull()) {
                fields.form().format(fields.value(), field.clear());
                ArrayText.appendMember(field, "(),\"\\", true, out);
            }
        }
        out.appendByte(')');
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        int end = offset + length;
        int at = Ascii.skipSpaces(text, offset, end);
        if (at == end || text[at++] != '(') {
            throw malformed(text, offset, length, "Missing left parenthesis.");
        }
        Bytes stored = out.startBytes();
        for (int i = 0; i < fields.fieldCount(); i++) {
            if (i > 0 && text[at++] != ',') {
                throw malformed(text, offset, length, "Too few columns.");
            }
            int start = at;
            at = readField(text, start, end);
            if (at == end) {
                throw malformed(text, offset, length, "Unexpected end of input.");
            }
            fields.moveTo(i);
            if (at == start) {
                fields.value().setNull();
            } else {
                fields.form().parse(field.array(), 0, field.length(), fields.value());
            }
            fields.appendTo(stored);
        }
        if (at == end || text[at] != ')') {
            throw malformed(text, offset, length, "Too many columns.");
        }
        if (Ascii.skipSpaces(text, at + 1, end) < end) {
            throw malformed(text, offset, length, "Junk after right parenthesis.");
        }
    }

    /** Unquotes a field, and returns the offset of the comma or parenthesis after it, or {@code end}. */
    private int readField(byte[] text, int start, int end) {
        field.clear();
        boolean quoted = false;
        int at = start;
        while (at < end && (quoted || (text[at] != ',' && text[at] != ')'))) {
            byte next = text[at++];
            if (at < end && (next == '\\' || (quoted && next == '"' && text[at] == '"'))) {
                field.appendByte(text[at++]);
            } else if (next == '"') {
                quoted = !quoted;
            } else {
                field.appendByte(next);
            }
        }
        return at;
    }

    private static SqlException malformed(byte[] text, int offset, int length, String detail) {
        return new SqlException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "malformed record literal: \"" + Utf8.decode(text, offset, length) + "\"")
                .withDetail(detail);
    }
}
