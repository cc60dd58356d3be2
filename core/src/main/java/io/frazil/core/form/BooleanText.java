package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;

/** Booleans, which may be given as any unambiguous beginning of their words. */
final class BooleanText implements TextForm {
    @Override
    public void format(Cell value, Bytes out) {
        out.appendByte(value.getBoolean() ? 't' : 'f');
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        int start = Ascii.skipSpaces(text, offset, offset + length);
        int end = Ascii.trimSpaces(text, start, offset + length);
        boolean yes = beginsAny(text, start, end, "true", "yes", "on", "1");
        if (yes == beginsAny(text, start, end, "false", "no", "off", "0")) {
            throw Utf8.invalidSyntax("boolean", text, offset, length);
        }
        out.setBoolean(yes);
    }

    private static boolean beginsAny(
            byte[] text, int start, int end, String truth, String answer, String state, String digit) {
        return Ascii.isPrefix(text, start, end, truth)
                || Ascii.isPrefix(text, start, end, answer)
                || Ascii.isPrefix(text, start, end, state)
                || Ascii.isPrefix(text, start, end, digit);
    }
}
