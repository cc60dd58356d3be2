package io.frazil.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.HexFormat;

/** What makes bytes a text value: they are valid UTF-8, without NUL. */
public final class Utf8 {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    /** Refuses bytes that are not a text value, naming the first bad sequence. */
    public static void validate(byte[] text, int offset, int length) {
        int end = offset + length;
        int at = offset;
        while (at < end) {
            if (end - at >= Long.BYTES && isAsciiWithoutNul(Bytes.longAt(text, at))) {
                at += Long.BYTES;
            } else if (text[at] > 0) {
                at++;
            } else {
                int width = width(text[at]);
                if (width > end - at || !isValidSequence(text, at, width)) {
                    throw invalidSequence(text, at, Math.min(end, at + width));
                }
                at += width;
            }
        }
    }

    /**
     * Appends characters as a text value, allocating nothing, and returns {@code out}. Refuses NUL and half a surrogate
     * pair. This is the way from a JSON parser's buffer to a text column or to any other type's text form.
     */
    public static Bytes encode(char[] characters, int offset, int length, Bytes out) {
        int start = out.extend(length);
        byte[] array = out.array();
        for (int i = 0; i < length; i++) {
            char next = characters[offset + i];
            if (next == 0 || next >= 0x80) {
                out.truncate(start + i);
                encodeBeyondAscii(characters, offset + i, offset + length, out);
                break;
            }
            array[start + i] = (byte) next;
        }
        return out;
    }

    /** Appends one code point. */
    public static void append(int codePoint, Bytes out) {
        if (codePoint < 0x80) {
            out.appendByte(codePoint);
            return;
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.appendByte((0xff80 >> following) | (codePoint >> (6 * following)));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            out.appendByte(0x80 | ((codePoint >> shift) & 0x3f));
        }
    }

    /** The length of the sequence that begins with {@code first}. */
    public static int width(byte first) {
        int ones = Integer.numberOfLeadingZeros(~first << 24);
        return ones >= 2 && ones <= 4 ? ones : 1;
    }

    /** The offset after {@code count} code points of valid text, or {@code end} if it has fewer. */
    public static int skip(byte[] text, int start, int end, long count) {
        int at = start;
        for (long i = 0; i < count && at < end; i++) {
            at += width(text[at]);
        }
        return at;
    }

    /** The text as a string, for messages and for paths that are not hot. */
    public static String decode(byte[] text, int offset, int length) {
        return new String(text, offset, length, UTF_8);
    }

    /** The error for text that is not a value of the named type. */
    public static SqlException invalidSyntax(String typeName, byte[] text, int offset, int length) {
        validate(text, offset, length);
        return new SqlException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid input syntax for type " + typeName + ": \"" + decode(text, offset, length) + "\"");
    }

    private static void encodeBeyondAscii(char[] characters, int start, int end, Bytes out) {
        int at = start;
        while (at < end) {
            int codePoint = Character.codePointAt(characters, at, end);
            if (codePoint == 0) {
                throw new SqlException(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
                        .withDetail("\\u0000 cannot be converted to text.");
            }
            if (Character.isBmpCodePoint(codePoint) && Character.isSurrogate((char) codePoint)) {
                throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
                        .withDetail("A Unicode surrogate must be one of a pair, high then low.");
            }
            append(codePoint, out);
            at += Character.charCount(codePoint);
        }
    }

    private static boolean isAsciiWithoutNul(long eight) {
        return ((eight | (eight - LOW_BITS)) & HIGH_BITS) == 0;
    }

    private static boolean isValidSequence(byte[] text, int start, int width) {
        int codePoint = text[start] & (0x7f >> width);
        for (int at = start + 1; at < start + width; at++) {
            if ((text[at] & 0xc0) != 0x80) {
                return false;
            }
            codePoint = (codePoint << 6) | (text[at] & 0x3f);
        }
        return switch (width) {
            case 2 -> codePoint >= 0x80;
            case 3 -> codePoint >= 0x800 && !Character.isSurrogate((char) codePoint);
            case 4 -> Character.isSupplementaryCodePoint(codePoint);
            default -> false;
        };
    }

    private static SqlException invalidSequence(byte[] text, int start, int end) {
        return new SqlException(
                SqlState.CHARACTER_NOT_IN_REPERTOIRE,
                "invalid byte sequence for encoding \"UTF8\": "
                        + HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(text, start, end));
    }
}
