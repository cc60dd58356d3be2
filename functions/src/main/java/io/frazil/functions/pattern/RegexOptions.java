package io.frazil.functions.pattern;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import java.util.function.Function;

/** The flags of a regular expression, as bits of an int so that reading them for each row makes no object. */
final class RegexOptions {
    static final int DEFAULT = 0;
    static final int IGNORE_CASE = 1;
    /** A dot or a negated bracket does not match a newline. */
    static final int STOP_AT_NEWLINE = 2;
    /** {@code ^} and {@code $} match at newlines too. */
    static final int ANCHOR_AT_NEWLINE = 4;
    /** White space and comments in the pattern mean nothing. */
    static final int EXPANDED = 8;

    static final int LITERAL = 16;
    static final int GLOBAL = 32;

    private static final int NEWLINES = STOP_AT_NEWLINE | ANCHOR_AT_NEWLINE;

    private RegexOptions() {}

    /** The options in an optional argument. */
    static int of(Cell[] optional, int index) {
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
    static int withoutGlobal(String function, Cell[] optional, int index) {
        int options = of(optional, index);
        if (has(options, GLOBAL)) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, function + "() does not support the \"global\" option")
                    .withHint(function.equals("regexp_match") ? "Use the regexp_matches function instead." : null);
        }
        return options;
    }

    static boolean has(int options, int option) {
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

    private static SqlException invalidFlag(char flag) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE,
                "invalid regular expression option: \"" + (flag < 0x80 ? flag : '?') + "\"");
    }
}
