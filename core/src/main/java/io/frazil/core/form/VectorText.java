package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import java.time.ZoneId;

/** The vectors of the system catalogs: numbers with a space between them. */
final class VectorText implements TextForm {
    private final Members<TextForm> elements;

    VectorText(SqlType type, ZoneId zone) {
        elements = new Members<>(type.asArray(), element -> TextForm.of(element, zone));
    }

    @Override
    public void format(Cell value, Bytes out) {
        for (elements.reset(value.bytes()); elements.next(); ) {
            elements.form().format(elements.value(), elements.index() == 0 ? out : out.appendByte(' '));
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Bytes stored = out.startBytes();
        int end = offset + length;
        for (int at = Ascii.skipSpaces(text, offset, end); at < end; at = Ascii.skipSpaces(text, at, end)) {
            int start = at;
            while (at < end && !Ascii.isSpace(text[at])) {
                at++;
            }
            elements.form().parse(text, start, at - start, elements.value());
            elements.appendTo(stored);
        }
    }
}
