package io.frazil.functions.regex;

import static io.frazil.functions.regex.RegexOptions.EXPANDED;
import static io.frazil.functions.regex.RegexOptions.LITERAL;
import static io.frazil.functions.regex.RegexOptions.RE2;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/**
 * A cursor over the characters of a pattern, with the options that hold there. It reads what is smaller than an atom:
 * options, comments, numbers and escaped characters.
 */
final class RegexSource {
    static final int END = -1;

    private final String pattern;
    private final int lastClassEnd;
    private int at;
    private int options;

    /** Whether this is between RE2's {@code \Q} and {@code \E}. */
    private boolean inQuotes;

    RegexSource(String pattern, int options) {
        this.pattern = pattern;
        this.options = options;
        lastClassEnd = pattern.lastIndexOf(":]");
    }

    static SqlException invalid(String reason) {
        return new SqlException(SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }

    static SqlException tooComplex() {
        return invalid("regular expression is too complex");
    }

    int options() {
        return options;
    }

    void restore(int earlierOptions) {
        options = earlierOptions;
    }

    boolean has(int option) {
        return RegexOptions.has(options, option);
    }

    /** Whether the next character stands for itself, whatever it is. */
    boolean isQuoting() {
        return inQuotes || has(LITERAL);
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

    /** Reads the options at the start of a pattern. */
    void readLeadingOptions() {
        if (has(LITERAL) || skip("***=")) {
            options |= LITERAL;
            return;
        }
        skip("***:");
        if (!has(RE2) && startsWith("(?", 'a', 'z') && skip("(?")) {
            String reason = "invalid embedded option";
            for (char flag : readUntil(")", reason).toCharArray()) {
                options = RegexOptions.with(options, flag, unknown -> invalid(reason));
            }
        }
    }

    /** Reads RE2's {@code (?flags} and the terminator, if they come next. */
    boolean skipRe2Flags(char terminator) {
        if (!has(RE2) || !startsWith("(?")) {
            return false;
        }
        int end = at + 2;
        while (end < pattern.length() && "imsU-".indexOf(pattern.charAt(end)) >= 0) {
            end++;
        }
        if (end == pattern.length() || pattern.charAt(end) != terminator) {
            return false;
        }
        options = RegexOptions.withRe2Flags(options, pattern.substring(at + 2, end));
        at = end + 1;
        return true;
    }

    /** Moves past all that is neither an atom nor an operator. */
    void skipIgnored() {
        for (int before = -1; at != before && !has(LITERAL); ) {
            before = at;
            if (inQuotes) {
                inQuotes = !skip("\\E");
            } else if (has(RE2) && skip("\\Q")) {
                inQuotes = true;
            } else if (skip("(?#")) {
                skipPast(')');
            } else if (!skipRe2Flags(')')) {
                skipSpace();
            }
        }
    }

    /** Moves past white space and comments, if the pattern is expanded. */
    void skipSpace() {
        while (has(EXPANDED) && (peek() == '#' || Character.isWhitespace(peek()))) {
            if (next() == '#') {
                skipPast('\n');
            }
        }
    }

    /** Whether {@code [:} comes next and opens the name of a class. For RE2 it does not if nothing closes it. */
    boolean isAtClass() {
        return startsWith("[:") && (!has(RE2) || lastClassEnd > at + 1);
    }

    /** Whether the bounds of a quantifier come next. Any other brace stands for itself. */
    boolean isAtBounds() {
        int start = at;
        boolean found = skip("{");
        skipSpace();
        found = found && skipDigits();
        if (found && has(RE2)) {
            skip(",");
            skipDigits();
            found = skip("}");
        }
        at = start;
        return found;
    }

    /**
     * Reads a back reference, if one comes next, and returns its number or else 0. Several digits are one only if so many
     * groups have been opened; otherwise they are a character in octal.
     */
    int readBackReference(int groups) {
        if (!startsWith("\\", '1', '9')) {
            return 0;
        }
        int start = at++;
        int number = readNumber(10, 1, Integer.MAX_VALUE);
        if (number < 10 || number <= groups) {
            return number;
        }
        at = start;
        return 0;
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
        if (startsWith("", '0', '9')) {
            return readOctal();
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
            case 'x' -> readHexadecimal();
            default -> letter < 0x80 && Character.isLetter(letter) ? END : letter;
        };
        if (!Character.isValidCodePoint(character)) {
            throw invalidEscape();
        }
        return character;
    }

    /** Up to three digits, as long as they fit in a byte. One digit alone, other than 0, would be a back reference. */
    private int readOctal() {
        if (peek() != '0' && !startsWith(Character.toString(peek()), '0', '9')) {
            throw invalidEscape();
        }
        return readNumber(8, 1, peek() <= '3' || has(RE2) ? 3 : 2);
    }

    private int readHexadecimal() {
        boolean braced = has(RE2) && skip("{");
        int character = readNumber(16, 1, has(RE2) && !braced ? 2 : Integer.MAX_VALUE);
        return !braced || skip("}") ? character : END;
    }

    private boolean skipDigits() {
        int start = at;
        while (startsWith("", '0', '9')) {
            at++;
        }
        return at > start;
    }

    private void skipPast(char terminator) {
        int found = pattern.indexOf(terminator, at);
        at = found < 0 ? pattern.length() : found + 1;
    }

    private static SqlException invalidEscape() {
        return invalid("invalid escape \\ sequence");
    }
}
