package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import java.util.HexFormat;

/** What follows a backslash in a string. */
final class Escapes {
    private static final String LETTERS = "\"\\/bfnrt";
    private static final String MEANINGS = "\"\\/\b\f\n\r\t";
    /** The letter u and four hexadecimal digits. */
    private static final int CODE_LENGTH = 5;

    private Escapes() {}

    /** The length of the escape after a backslash, or 0 if there is none. */
    static int length(byte[] text, int at, int end) {
        if (at < end && LETTERS.indexOf(text[at]) >= 0) {
            return 1;
        }
        if (end - at < CODE_LENGTH || text[at] != 'u') {
            return 0;
        }
        for (int digit = 1; digit < CODE_LENGTH; digit++) {
            if (!HexFormat.isHexDigit(text[at + digit])) {
                return 0;
            }
        }
        return CODE_LENGTH;
    }

    /** Appends the text of a well-formed string. Refuses what no text can hold: NUL, and half a surrogate pair. */
    static void resolve(byte[] text, int start, int end, Bytes out) {
        int at = start;
        while (at < end) {
            int plain = at;
            while (at < end && text[at] != '\\') {
                at++;
            }
            out.append(text, plain, at - plain);
            if (at < end) {
                at = text[at + 1] == 'u' ? resolveCode(text, at, end, out) : resolveLetter(text, at, out);
            }
        }
    }

    private static int resolveLetter(byte[] text, int backslash, Bytes out) {
        out.appendByte(MEANINGS.charAt(LETTERS.indexOf(text[backslash + 1])));
        return backslash + 2;
    }

    private static int resolveCode(byte[] text, int backslash, int end, Bytes out) {
        char first = codeAt(text, backslash);
        int next = backslash + 1 + CODE_LENGTH;
        if (first != 0 && !Character.isSurrogate(first)) {
            Utf8.append(first, out);
            return next;
        }
        if (next < end && text[next] == '\\' && text[next + 1] == 'u') {
            Utf8.encode(new char[] {first, codeAt(text, next)}, 0, 2, out);
            return next + 1 + CODE_LENGTH;
        }
        Utf8.encode(new char[] {first}, 0, 1, out);
        return next;
    }

    private static char codeAt(byte[] text, int backslash) {
        int code = 0;
        for (int at = backslash + 2; at <= backslash + CODE_LENGTH; at++) {
            code = code << 4 | HexFormat.fromHexDigit(text[at]);
        }
        return (char) code;
    }
}
