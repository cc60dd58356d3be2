package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** A place in a text that only moves forward. */
final class SourceText {
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char ZERO_WIDTH_SPACE = 0x200B;

    private final String sql;
    private int index;
    private int countedIndex;
    private int countedPosition = 1;

    SourceText(String sql) {
        this.sql = sql;
    }

    /** Also true of the invisible spaces that editors and web pages put into copied text. */
    static boolean isSpace(char c) {
        if (c < 0x80) {
            return c == ' ' || (c >= '\t' && c <= '\r');
        }
        return Character.isSpaceChar(c) || c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c >= 0x80 && !isSpace(c));
    }

    int index() {
        return index;
    }

    boolean atEnd() {
        return index >= sql.length();
    }

    /** The character this far ahead, or NUL past the end. */
    char peek(int ahead) {
        return index + ahead < sql.length() ? sql.charAt(index + ahead) : '\0';
    }

    void skip(int count) {
        index += count;
    }

    char take() {
        return sql.charAt(index++);
    }

    /** How far ahead {@code text} next occurs, or a negative number. */
    int distanceTo(String text) {
        return sql.indexOf(text, index) - index;
    }

    String since(int start) {
        return sql.substring(start, index);
    }

    /** The token from {@code start} to here. */
    Lexeme token(int type, String text, int start) {
        return new Lexeme(type, text, sql, start, index, position(start));
    }

    /** The error for a token that starts at {@code start} and goes wrong here. */
    SqlException error(String problem, int start) {
        return new SqlException(SqlState.SYNTAX_ERROR, problem + " at or near \"" + since(start) + "\"")
                .at(position(start));
    }

    /** The error for a token that starts at {@code start} and never ends. */
    SqlException unterminated(String what, int start) {
        index = sql.length();
        return error("unterminated " + what, start);
    }

    /** Counts code points, as clients do. The indexes that it is asked for never decrease. */
    int position(int at) {
        countedPosition += sql.codePointCount(countedIndex, at);
        countedIndex = at;
        return countedPosition;
    }
}
