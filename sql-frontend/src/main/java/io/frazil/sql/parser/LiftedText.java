package io.frazil.sql.parser;

import io.frazil.core.error.SqlException;
import io.frazil.sql.syntax.Term;
import java.util.List;
import java.util.Optional;

/**
 * A query or a modification with parameters in place of the constants that tend to differ between its runs: those that
 * a WHERE compares with, that a SET assigns, and that a single-row INSERT inserts. Only the lexer is used to make it.
 *
 * @param literals the constant that each parameter stands for; none if the statement has parameters of its own
 */
public record LiftedText(String text, List<Term.Literal> literals) {
    /** Longer statements are seldom repeated. */
    private static final int LONGEST_TEXT = 8 << 10;

    /** Gives nothing unless {@code sql} looks like one such statement. Its syntax may still be wrong. */
    public static Optional<LiftedText> of(String sql) {
        try {
            return sql.length() > LONGEST_TEXT ? Optional.empty() : Optional.ofNullable(LiteralLifter.lift(sql));
        } catch (SqlException badToken) {
            // The parser may meet another error first.
            return Optional.empty();
        }
    }
}
