package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that moves rows in bulk or by instalments: COPY, cursors and SUBSCRIBE. */
public sealed interface Transfer extends Statement {
    /** COPY table FROM, with a null file for STDIN. Options in the old spelling arrive in the new one. */
    record CopyFrom(
            QualifiedName table,
            List<Name> columns,
            @Nullable String file,
            List<Option> options,
            @Nullable Term where) implements Transfer {}
    /**
     * COPY … TO, with a null file for STDOUT. A table arrives as the query that reads it.
     *
     * @param wholeTable that table, if it has no list of columns
     */
    record CopyTo(
            Statement source,
            @Nullable QualifiedName wholeTable,
            @Nullable String file,
            List<Option> options) implements Transfer {}

    /** SUBSCRIBE. */
    record Subscribe(QualifiedName relation, @Nullable Long asOf, List<Option> options) implements Transfer {}

    /** DECLARE CURSOR, for a query or a {@link Subscribe}. */
    record DeclareCursor(String name, Statement source, boolean binary, boolean scroll, boolean hold)
            implements Transfer {}

    /** FETCH forward or, if {@code move}, MOVE. The count of ALL is {@link Long#MAX_VALUE}. */
    record Fetch(String cursor, long count, boolean move, List<Option> options) implements Transfer {}

    /** CLOSE, with a null name for ALL. */
    record CloseCursor(@Nullable String name) implements Transfer {}
}
