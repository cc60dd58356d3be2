package io.frazil.functions.regex;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import java.util.function.Function;

/** The flags of a regular expression, as bits of an int so that reading them for each row makes no object. */
public final class RegexOptions {
    public static final int DEFAULT = 0;
    public static final int IGNORE_CASE = 1;
    /** A dot or a negated bracket does not match a newline. */
    public static final int STOP_AT_NEWLINE = 2;
    /** {@code ^} and {@code $} match at newlines too. */
    public static final int ANCHOR_AT_NEWLINE = 4;
    /** White space and comments in the pattern mean nothing. */
    public static final int EXPANDED = 8;

    public static final int LITERAL = 16;
    public static final int GLOBAL = 32;

    /**
     * RE2's spellings are read too, and win where the two differ: {@code \b}, {@code \B}, {@code \z}, {@code \pL},
     * {@code \Q}, {@code \x{e9}}, named groups, flags at any place, and counts up to 1,000.
     */
    public static final int RE2 = 64;

    private static final int NEWLINES = STOP_AT_NEWLINE | ANCHOR_AT_NEWLINE;

    private RegexOptions() {}

    /** The options in an optional argument. */
    public static int of(Cell[] optional, int index) {
        int options = DEFAULT;
        if (index < optional.length) {
            Bytes flags = optional[index].bytes();
            for (int i = 0; i < flags.length(); i++) {
                options = with(options, (char) flags.byteAt(i), RegexOptions::invalidFlag);
            }
        }
        return options;
    }

    /** As {@link #of}, for a function to which the flag {@code g} means nothing. */
    public static int withoutGlobal(String function, Cell[] optional, int index) {
        int options = of(optional, index);
        if (has(options, GLOBAL)) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, function + "() does not support the \"global\" option")
                    .withHint(function.equals("regexp_match") ? "Use the regexp_matches function instead." : null);
        }
        return options;
    }

    public static boolean has(int options, int option) {
        return (options & option) != 0;
    }

    /** The options after one more flag. */
    static int with(int options, char flag, Function<Character, SqlException> ifInvalid) {
        return switch (flag) {
            case 'g' -> options | GLOBAL;
            case 'i' -> options | IGNORE_CASE;
            case 'c' -> options & ~IGNORE_CASE;
            case 'n', 'm' -> options | NEWLINES;
            case 'p' -> (options & ~NEWLINES) | STOP_AT_NEWLINE;
            case 'w' -> (options & ~NEWLINES) | ANCHOR_AT_NEWLINE;
            case 's' -> options & ~NEWLINES;
            case 'x' -> options | EXPANDED;
            case 't' -> options & ~EXPANDED;
            case 'q' -> options | LITERAL;
            case 'b', 'e' -> throw SqlException.unsupported("the regular expression option \"" + flag + "\"");
            default -> throw ifInvalid.apply(flag);
        };
    }

    /** The options after flags such as {@code i-s}. {@code U} is left out: it does not change whether there is a match. */
    static int withRe2Flags(int options, String flags) {
        int result = options;
        boolean on = true;
        for (int i = 0; i < flags.length(); i++) {
            switch (flags.charAt(i)) {
                case '-' -> on = false;
                case 'i' -> result = switched(result, IGNORE_CASE, on);
                case 'm' -> result = switched(result, ANCHOR_AT_NEWLINE, on);
                case 's' -> result = switched(result, STOP_AT_NEWLINE, !on);
                default -> {}
            }
        }
        return result;
    }

    private static int switched(int options, int option, boolean on) {
        return on ? options | option : options & ~option;
    }

    private static SqlException invalidFlag(char flag) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "invalid regular expression option: \"" + (flag < 0x80 ? flag : '?') + "\"");
    }
}
