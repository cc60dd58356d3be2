package io.frazil.functions.jsonpath;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over the tokens of a path. Past the last, the token is empty. */
final class PathTokens {
    /** Paths are parsed and run by recursion, which this bounds. */
    private static final int MAX_TOKENS = 500;

    private static final String WORD = "[^\\s?%$.\\[\\]{}()|&!=<>@#,*:+/\\\\\"-]";
    private static final Pattern TOKEN = Pattern.compile(
            "\\$?\"(?:[^\"\\\\]++|\\\\.)*+\"|\\$" + WORD + "*|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?|" + WORD
                    + "+|\\*\\*|&&|\\|\\||[=!<>]=|<>|\\S",
            Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile(WORD + "+");

    private final List<String> tokens = new ArrayList<>();
    private int next;

    PathTokens(String text) {
        for (Matcher matcher = TOKEN.matcher(text); matcher.find(); ) {
            if (tokens.size() == MAX_TOKENS) {
                throw new SqlException(
                        SqlState.STATEMENT_TOO_COMPLEX,
                        "jsonpath is longer than the limit of " + MAX_TOKENS + " tokens");
            }
            tokens.add(matcher.group());
        }
    }

    String peek() {
        return next < tokens.size() ? tokens.get(next) : "";
    }

    String take() {
        String token = peek();
        next++;
        return token;
    }

    /** Moves past a symbol, or a keyword in any case, if it is next. */
    boolean take(String expected) {
        boolean found = peek().equalsIgnoreCase(expected);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String expected) {
        if (!take(expected)) {
            throw unexpected();
        }
    }

    boolean isAtString() {
        return peek().length() > 1 && peek().startsWith("\"");
    }

    boolean isAtNumber() {
        String digits = peek().startsWith(".") ? peek().substring(1) : peek();
        return !digits.isEmpty() && digits.charAt(0) >= '0' && digits.charAt(0) <= '9';
    }

    boolean isAtName() {
        return !isAtNumber() && NAME.matcher(peek()).matches();
    }

    SqlException unexpected() {
        String place = peek().isEmpty() ? "end" : "or near \"" + peek() + "\"";
        return new SqlException(SqlState.SYNTAX_ERROR, "syntax error at " + place + " of jsonpath input");
    }
}
