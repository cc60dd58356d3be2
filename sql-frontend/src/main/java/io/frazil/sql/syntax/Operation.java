package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator or a test. LIKE and its kin arrive as the operators that they stand for, and {@code !=} as {@code <>}. */
public sealed interface Operation extends Term {
    /** An operation that is written after its first operand. */
    sealed interface Trailing extends Operation {
        Term left();

        @Override
        default int start() {
            return left().start();
        }
    }

    /** An operator before its operand. */
    record Prefix(String symbol, Term operand, int position) implements Operation {}

    /** An operator between two operands. */
    record Infix(String symbol, Term left, Term right, int position) implements Trailing {}

    /** A run of ANDs. */
    record And(List<Term> operands, int position) implements Operation {}

    /** A run of ORs. */
    record Or(List<Term> operands, int position) implements Operation {}

    /** NOT. */
    record Not(Term operand, int position) implements Operation {}

    /** IS [NOT] NULL. */
    record IsNull(Term left, boolean negated, int position) implements Trailing {}

    /** IS [NOT] TRUE, FALSE or, with a null {@code truth}, UNKNOWN. */
    record IsTruth(Term left, @Nullable Boolean truth, boolean negated, int position) implements Trailing {}

    /** IS [NOT] DISTINCT FROM. */
    record IsDistinct(Term left, Term right, boolean negated, int position) implements Trailing {}

    /** [NOT] BETWEEN [SYMMETRIC]. */
    record Between(Term left, Term lower, Term upper, boolean symmetric, boolean negated, int position)
            implements Trailing {}

    /** [NOT] IN (values). */
    record InList(Term left, List<Term> values, boolean negated, int position) implements Trailing {}

    /** {@code left symbol ANY (array)}, or ALL. */
    record OverArray(String symbol, boolean all, Term left, Term array, int position) implements Trailing {}
}
