package io.frazil.sql.syntax;

import java.util.List;

/** An expression that builds a value from parts. */
public sealed interface Constructor extends Term {
    /** ARRAY[…]. */
    record Array(List<Term> elements, int position) implements Constructor {}

    /** ROW(…) or, if not {@code explicit}, a list in parentheses. */
    record Row(List<Term> members, boolean explicit, int position) implements Constructor {}
}
