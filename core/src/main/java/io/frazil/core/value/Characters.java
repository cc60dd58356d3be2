package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;
import java.util.regex.Pattern;

/** The rules by which {@code char(n)}, {@code name} and {@code "char"} pad and cut valid text. */
public final class Characters {
    private static final int NAME_BYTES = 63;
    private static final Pattern OCTAL_BYTE = Pattern.compile("\\\\[0-3][0-7]{2}");

    private Characters() {}

    /** Appends spaces to {@code text} until it has {@code characters} of them. */
    public static void pad(Bytes text, int characters) {
        int count = 0;
        for (int at = 0; at < text.length(); at += Utf8.width(text.byteAt(at))) {
            count++;
        }
        for (; count < characters; count++) {
            text.appendByte(' ');
        }
    }

    /** The length of {@code text} without its trailing spaces. */
    public static int unpaddedLength(Bytes text) {
        int end = text.length();
        while (end > 0 && text.byteAt(end - 1) == ' ') {
            end--;
        }
        return end;
    }

    /** Cuts {@code text} to the whole characters that fit in a name. */
    public static void cutToName(Bytes text) {
        if (text.length() > NAME_BYTES) {
            int end = NAME_BYTES;
            while ((text.byteAt(end) & 0xc0) == 0x80) {
                end--;
            }
            text.truncate(end);
        }
    }

    /** Cuts {@code text} to the one byte that it spells or starts with. */
    public static void cutToByte(Bytes text) {
        byte first = byteOf(text);
        spellByte(first, text.clear());
    }

    /** Appends a byte as a {@code "char"}: nothing for 0, and in octal unless it is ASCII. */
    public static void spellByte(byte value, Bytes out) {
        if (value < 0) {
            out.appendByte('\\').appendUtf8(Integer.toOctalString(value & 0xff));
        } else if (value > 0) {
            out.appendByte(value);
        }
    }

    /** The inverse of {@link #spellByte}. */
    public static byte byteOf(Bytes text) {
        if (text.length() == 4 && OCTAL_BYTE.matcher(text.toString()).matches()) {
            return (byte) Integer.parseInt(text.toString().substring(1), 8);
        }
        return text.isEmpty() ? 0 : text.byteAt(0);
    }
}
