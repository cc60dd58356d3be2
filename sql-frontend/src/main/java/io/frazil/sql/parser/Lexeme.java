package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import org.antlr.v4.runtime.CommonToken;

/** A token whose text is its meaning: folded, unquoted and unescaped. */
sealed class Lexeme extends CommonToken permits ConstantRows {
    private static final long serialVersionUID = 1;

    private final String sql;
    private final int position;

    Lexeme(int type, String text, String sql, int start, int end, int position) {
        super(type, text);
        this.sql = sql;
        this.start = start;
        this.stop = end - 1;
        this.position = position;
    }

    /** A token of another type that begins where {@code first} does. */
    Lexeme(int type, Lexeme first) {
        this(type, first.text, first.sql, first.start, first.stop + 1, first.position);
    }

    /** The character at which it starts, counted from 1. */
    int position() {
        return position;
    }

    SqlException syntaxError() {
        String place = start == sql.length() ? "end of input" : "or near \"" + sql.substring(start, stop + 1) + "\"";
        return new SqlException(SqlState.SYNTAX_ERROR, "syntax error at " + place).at(position);
    }
}
