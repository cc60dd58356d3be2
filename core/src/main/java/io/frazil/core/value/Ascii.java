package io.frazil.core.value;

/** Scanning of the ASCII parts of UTF-8 text. Ranges run from {@code start} up to, but not including, {@code end}. */
public final class Ascii {
    private Ascii() {}

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    public static boolean isLetter(int character) {
        int lower = lower(character);
        return lower >= 'a' && lower <= 'z';
    }

    public static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    public static int lower(int character) {
        return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    }

    /** The offset of the first byte that is not white space, or {@code end}. */
    public static int skipSpaces(byte[] text, int start, int end) {
        int at = start;
        while (at < end && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    /** The offset of the first byte that is not a digit, or {@code end}. */
    public static int skipDigits(byte[] text, int start, int end) {
        int at = start;
        while (at < end && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    /** The end of the range without its trailing white space. */
    public static int trimSpaces(byte[] text, int start, int end) {
        int at = end;
        while (at > start && isSpace(text[at - 1])) {
            at--;
        }
        return at;
    }

    /** Whether the range spells a lower-case {@code word}, in any case. */
    public static boolean matches(byte[] text, int start, int end, String word) {
        return end - start == word.length() && isPrefix(text, start, end, word);
    }

    /** Whether the range spells the beginning of a lower-case {@code word}, in any case. */
    public static boolean isPrefix(byte[] text, int start, int end, String word) {
        if (end - start > word.length()) {
            return false;
        }
        for (int at = start; at < end; at++) {
            if (lower(text[at]) != word.charAt(at - start)) {
                return false;
            }
        }
        return true;
    }
}
