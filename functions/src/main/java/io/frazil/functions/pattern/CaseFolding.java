package io.frazil.functions.pattern;

import io.frazil.core.error.SqlException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a pattern that RE2/J would never finish compiling. Its search for the other cases of nine old Cyrillic letters
 * does not end: https://github.com/google/re2j/issues/168.
 */
public final class CaseFolding {
    private static final int FIRST_ENDLESS = 0x1c80;
    private static final int LAST_ENDLESS = 0x1c88;

    /** RE2/J does not fold a range that reaches from {@code A} to this letter, which is the last that it knows. */
    private static final int LAST_FOLDED = 0x1044f;

    private static final Pattern EMBEDDED_FLAG = Pattern.compile("\\(\\?[msU]*i");
    private static final Pattern CHARACTER =
            Pattern.compile("\\\\x(?:\\{0*(\\p{XDigit}{1,6})\\}|(\\p{XDigit}{2}))|\\\\?(.)", Pattern.DOTALL);

    private CaseFolding() {}

    /** Checks a pattern in RE2's syntax. After the first bracket, any hyphen is taken for that of a range. */
    public static void check(String pattern, boolean ignoresCase) {
        if (!ignoresCase && !EMBEDDED_FLAG.matcher(pattern).find()) {
            return;
        }
        boolean afterBracket = false;
        boolean afterHyphen = false;
        int previous = 0;
        int beforePrevious = 0;
        for (Matcher token = CHARACTER.matcher(pattern); token.find(); ) {
            int character = codePoint(token);
            checkRange(afterBracket && afterHyphen ? beforePrevious : character, character);
            afterBracket |= token.group().equals("[");
            afterHyphen = token.group().equals("-");
            beforePrevious = previous;
            previous = character;
        }
    }

    private static int codePoint(Matcher token) {
        String digits = token.group(1) != null ? token.group(1) : token.group(2);
        return digits != null ? Integer.parseInt(digits, 16) : token.group(3).codePointAt(0);
    }

    private static void checkRange(int from, int to) {
        if (Math.min(from, to) <= LAST_ENDLESS && to >= FIRST_ENDLESS && (from > 'A' || to < LAST_FOLDED)) {
            throw SqlException.unsupported("ignoring the case of U+1C80 to U+1C88 in a regular expression")
                    .withHint("Leave these letters out of the pattern's ranges, or match with case.");
        }
    }
}
