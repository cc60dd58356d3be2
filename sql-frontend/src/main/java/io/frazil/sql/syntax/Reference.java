package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column, or a part of a value. */
public sealed interface Reference extends Term {
    /** A column or a whole row, by a name with up to three qualifiers. */
    record Column(List<String> parts, int position) implements Reference {}

    /** {@code *} or {@code table.*}. */
    record AllColumns(List<String> qualifier, int position) implements Reference {}

    /** {@code (value).name}. */
    record Member(Term value, String name, int position) implements Reference {}

    /** {@code (value).*}. */
    record AllMembers(Term value, int position) implements Reference {}

    /** {@code value[index]}. */
    record Subscript(Term value, Term index, int position) implements Reference {}

    /** {@code value[lower:upper]}. */
    record Slice(Term value, @Nullable Term lower, @Nullable Term upper, int position) implements Reference {}
}
