package io.frazil.functions.pattern;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.regex.RegexOptions;
import io.frazil.functions.text.Unit;

/** The patterns of SIMILAR TO, as regular expressions. */
public final class SimilarTo {
    private static final int NO_ESCAPE = -1;

    private final RegexSearch search;
    private final Bytes lastPattern = new Bytes();
    private final Bytes lastEscape = new Bytes();
    private final Bytes regex = new Bytes();

    public SimilarTo(CallSite site) {
        search = new RegexSearch(site.facts());
    }

    @Scalar(
            value = {"similar_to_escape(text) -> text", "similar_to_escape(text, text) -> text"},
            doc = "The regular expression for a pattern of SIMILAR TO and its escape character.")
    public static void toRegex(Bytes pattern, Cell[] optionalEscape, Bytes out) {
        out.appendUtf8(translate(pattern, optionalEscape.length == 0 ? '\\' : escapeOf(optionalEscape[0].bytes())));
    }

    /** {@code substring(text SIMILAR pattern ESCAPE escape)}. */
    @Scalar("substring(text, text, text) -> text")
    public void substring(Bytes text, Bytes pattern, Bytes escape, Cell out) {
        if (regex.isEmpty() || !pattern.contentEquals(lastPattern) || !escape.contentEquals(lastEscape)) {
            regex.clear().appendUtf8(translate(pattern, escapeOf(escape)));
            lastPattern.set(pattern);
            lastEscape.set(escape);
        }
        search.start(text, regex, RegexOptions.DEFAULT);
        search.copyFirstGroup(out);
    }

    private static int escapeOf(Bytes escape) {
        Like.checkEscape(Unit.CODE_POINT.count(escape));
        return escape.isEmpty() ? NO_ESCAPE : escape.toString().codePointAt(0);
    }

    /** An escaped double quote starts or ends the part that {@code substring} returns, which is the only group. */
    private static String translate(Bytes pattern, int escape) {
        StringBuilder out = new StringBuilder("^(?:");
        int[] characters = pattern.toString().codePoints().toArray();
        int quotes = 0;
        for (int at = 0; at < characters.length; at++) {
            int character = characters[at];
            if (character == escape) {
                if (++at < characters.length && characters[at] == '"') {
                    out.append(separator(quotes++));
                } else if (at < characters.length) {
                    out.append('\\').appendCodePoint(characters[at]);
                }
            } else if (character == '[') {
                at = copyBracket(characters, at, escape, out);
            } else {
                out.append(
                        switch (character) {
                            case '%' -> ".*";
                            case '_' -> ".";
                            case '(' -> "(?:";
                            case '\\', '.', '^', '$' -> "\\" + (char) character;
                            default -> Character.toString(character);
                        });
            }
        }
        return out.append(")$").toString();
    }

    /** Copies a bracket expression, in which nothing but the escape is special, and returns the index of its end. */
    private static int copyBracket(int[] characters, int start, int escape, StringBuilder out) {
        int first = start + 1 < characters.length && characters[start + 1] == '^' ? start + 2 : start + 1;
        int depth = 0;
        for (int at = start; at < characters.length; at++) {
            int character = characters[at];
            if (character == escape && at + 1 < characters.length) {
                out.append('\\').appendCodePoint(characters[++at]);
                continue;
            }
            out.append(character == '\\' ? "\\\\" : Character.toString(character));
            depth += character == '[' ? 1 : character == ']' && at > first ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return characters.length;
    }

    private static String separator(int earlier) {
        if (earlier > 1) {
            throw new SqlException(
                    SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
                    "SQL regular expression may not contain more than two escape-double-quote separators");
        }
        return earlier == 0 ? "){1,1}?(" : "){1,1}(?:";
    }
}
