package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** How large and how deep a text may be. */
final class SyntaxLimits {
    static final int CHARACTERS = 64 << 20;
    static final int TOKENS = 1_000_000;
    static final int BRACKETS = 200;
    static final int DEPTH = 500;

    private SyntaxLimits() {}

    static SqlException tooLong(int limit, String unit) {
        return new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "SQL text is longer than " + limit + " " + unit)
                .withHint("Send it in several smaller parts.");
    }

    static SqlException tooDeep(int limit, int position) {
        return new SqlException(
                        SqlState.STATEMENT_TOO_COMPLEX, "statement is nested more than " + limit + " levels deep")
                .at(position);
    }
}
