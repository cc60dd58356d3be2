package io.frazil.functions.pattern;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** A cursor over the characters of a regular expression, which also reads the escapes that stand for one character. */
final class RegexSource {
    static final int END = -1;

    private final String pattern;
    private int at;

    RegexSource(String pattern) {
        this.pattern = pattern;
    }

    static SqlException invalid(String reason) {
        return new SqlException(SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }

    /** A character as RE2 reads it literally, in brackets or out. */
    static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }

    static boolean isWordCharacter(int character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }

    int peek() {
        return at < pattern.length() ? pattern.codePointAt(at) : END;
    }

    int next() {
        int character = peek();
        at += character == END ? 0 : Character.charCount(character);
        return character;
    }

    boolean startsWith(String text) {
        return pattern.startsWith(text, at);
    }

    boolean skip(String text) {
        boolean found = startsWith(text);
        at += found ? text.length() : 0;
        return found;
    }

    /** Whether {@code prefix} comes next, and then a character from {@code first} to {@code last}. */
    boolean startsWith(String prefix, char first, char last) {
        int after = at + prefix.length();
        return startsWith(prefix)
                && after < pattern.length()
                && pattern.charAt(after) >= first
                && pattern.charAt(after) <= last;
    }

    /** Returns the text before {@code terminator}, and moves past both. */
    String readUntil(String terminator, String reasonIfMissing) {
        int end = pattern.indexOf(terminator, at);
        if (end < 0) {
            throw invalid(reasonIfMissing);
        }
        String text = pattern.substring(at, end);
        at = end + terminator.length();
        return text;
    }

    /** Reads a number that has from {@code least} to {@code most} digits. One too large for an int reads as the largest. */
    int readNumber(int radix, int least, int most) {
        long value = 0;
        int digits = 0;
        for (; digits < most && peek() < 0x80 && Character.digit(peek(), radix) >= 0; digits++) {
            value = Math.min(Integer.MAX_VALUE, value * radix + Character.digit(next(), radix));
        }
        if (digits < least) {
            throw invalidEscape();
        }
        return (int) value;
    }

    /** Reads what follows a backslash, which must stand for one character. */
    int readEscapedCharacter() {
        if (startsWith("", '1', '9')) {
            throw SqlException.unsupported("a back reference in a regular expression");
        }
        int letter = next();
        int character = switch (letter) {
            case 'a' -> 0x07;
            case 'b' -> '\b';
            case 'B' -> '\\';
            case 'c' -> peek() == END ? END : next() & 0x1f;
            case 'e' -> 0x1b;
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0b;
            case 'u' -> readNumber(16, 4, 4);
            case 'U' -> readNumber(16, 8, 8);
            case 'x' -> readNumber(16, 1, Integer.MAX_VALUE);
            case '0' -> readNumber(8, 0, 2);
            default -> letter < 0x80 && Character.isLetter(letter) ? END : letter;
        };
        if (!Character.isValidCodePoint(character)) {
            throw invalidEscape();
        }
        return character;
    }

    private static SqlException invalidEscape() {
        return invalid("invalid escape \\ sequence");
    }
}
