package io.frazil.sql.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An item in the parentheses of CREATE TABLE or CREATE SOURCE. A key, check or reference that was written on a column
 * follows that column as an element of its own.
 */
public sealed interface TableElement {
    /**
     * A column.
     *
     * @param type null if it is left to the generating expression
     */
    record Column(
            Name name,
            @Nullable TypeName type,
            boolean notNull,
            @Nullable Sourced<Term> defaultValue,
            @Nullable Sourced<Term> generated,
            @Nullable Identity identity,
            @Nullable QualifiedName collation)
            implements TableElement {}

    /**
     * LIKE.
     *
     * @param included what is copied besides names, types and NOT NULL, in lower case, such as {@code defaults}
     */
    record Like(QualifiedName relation, Set<String> included) implements TableElement {}

    /** {@code *}, which stands for the columns that a schema elsewhere has. */
    record Wildcard(int position) implements TableElement {}

    /** GENERATED AS IDENTITY. */
    record Identity(boolean always, Numbering numbering) {}

    /** The options of a sequence. Only that of an identity column can have a {@code name} among them. */
    record Numbering(@Nullable String name, long start, long increment) {}

    /** PRIMARY KEY. */
    record PrimaryKey(@Nullable String name, List<Name> columns, int position) implements TableElement {}

    /** UNIQUE. */
    record Unique(@Nullable String name, List<Name> columns, int position) implements TableElement {}

    /** CHECK. */
    record Check(@Nullable String name, Sourced<Term> condition) implements TableElement {}

    /** FOREIGN KEY, or REFERENCES. */
    record ForeignKey(List<Name> columns, QualifiedName table, List<Name> referenced, int position)
            implements TableElement {}

    /** WATERMARK FOR column AS expression. */
    record Watermark(Name column, Sourced<Term> expression) implements TableElement {}
}
