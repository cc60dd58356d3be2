package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE or DELETE. */
public sealed interface Modification extends Statement {
    With with();

    Target target();

    /** The RETURNING list, which is empty if there is none. */
    List<SelectItem> returning();

    /** The table that is changed. */
    record Target(QualifiedName table, @Nullable Name alias) {}

    /**
     * INSERT.
     *
     * @param source null for DEFAULT VALUES
     */
    record Insert(
            With with,
            Target target,
            List<Name> columns,
            @Nullable Query source,
            @Nullable OnConflict onConflict,
            List<SelectItem> returning)
            implements Modification {}

    /** UPDATE. */
    record Update(
            With with,
            Target target,
            List<Assignment> assignments,
            List<FromItem> from,
            @Nullable Term where,
            List<SelectItem> returning)
            implements Modification {}

    /** DELETE. */
    record Delete(
            With with,
            Target target,
            List<FromItem> using,
            @Nullable Term where,
            List<SelectItem> returning) implements Modification {}

    /**
     * {@code column = value}, or {@code (columns) = value}.
     *
     * @param rowwise whether the columns are in parentheses, so that the value is a row or a subquery
     * @param partial whether a subscript or a field name follows the column
     */
    record Assignment(List<Name> columns, boolean rowwise, boolean partial, Term value) {}

    /**
     * ON CONFLICT.
     *
     * @param assignments empty for DO NOTHING
     */
    record OnConflict(
            List<Name> columns,
            @Nullable Name constraint,
            List<Assignment> assignments,
            @Nullable Term where,
            int position) {}
}
