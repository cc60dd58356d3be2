package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.session.CopyFormat;

/** Takes the quotes or backslashes out of a field of COPY. */
final class CopyEscapes {
    private static final String LETTERS = "bfnrtv";
    private static final String CONTROLS = "\b\f\n\r\t\013";

    private CopyEscapes() {}

    /** Replaces the content of {@code out} with the value that {@code text[start .. end)} spells. */
    static void undo(CopyFormat format, byte[] text, int start, int end, Bytes out) {
        out.clear();
        if (format.kind() == CopyFormat.Kind.CSV) {
            unquote(format.quote(), format.escape(), text, start, end, out);
            return;
        }
        int at = start;
        while (at < end) {
            if (text[at] != '\\') {
                out.appendByte(text[at++]);
            } else if (++at < end) {
                at = unescape(text, at, end, out);
            }
        }
    }

    private static void unquote(byte quote, byte escape, byte[] text, int start, int end, Bytes out) {
        boolean quoted = false;
        for (int at = start; at < end; at++) {
            if (quoted && text[at] == escape && at + 1 < end && (text[at + 1] == escape || text[at + 1] == quote)) {
                out.appendByte(text[++at]);
            } else if (text[at] == quote) {
                quoted = !quoted;
            } else {
                out.appendByte(text[at]);
            }
        }
    }

    /** Reads what follows a backslash, and returns where that ends. */
    private static int unescape(byte[] text, int at, int end, Bytes out) {
        if (Character.digit(text[at], 8) >= 0) {
            return readNumber(text, at, Math.min(end, at + 3), 8, out);
        }
        if (text[at] == 'x' && at + 1 < end && Character.digit(text[at + 1], 16) >= 0) {
            return readNumber(text, at + 1, Math.min(end, at + 3), 16, out);
        }
        int letter = LETTERS.indexOf(text[at]);
        out.appendByte(letter < 0 ? text[at] : CONTROLS.charAt(letter));
        return at + 1;
    }

    private static int readNumber(byte[] text, int start, int end, int radix, Bytes out) {
        int value = 0;
        int at = start;
        for (; at < end && Character.digit(text[at], radix) >= 0; at++) {
            value = value * radix + Character.digit(text[at], radix);
        }
        out.appendByte(value);
        return at;
    }
}
