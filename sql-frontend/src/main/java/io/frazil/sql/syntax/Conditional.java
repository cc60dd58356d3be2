package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that chooses among its operands. */
public sealed interface Conditional extends Term {
    /** CASE, with an operand if it is the simple form. */
    record Case(
            @Nullable Term operand,
            List<When> branches,
            @Nullable Term otherwise,
            int position) implements Conditional {}

    /** A branch of a {@link Case}. */
    record When(Term condition, Term result, int position) {}

    /** COALESCE. */
    record Coalesce(List<Term> operands, int position) implements Conditional {}

    /** NULLIF. */
    record NullIf(Term value, Term other, int position) implements Conditional {}

    /** GREATEST, or LEAST. */
    record Extreme(boolean greatest, List<Term> operands, int position) implements Conditional {}
}
