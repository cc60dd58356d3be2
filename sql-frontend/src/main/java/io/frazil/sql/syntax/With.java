package io.frazil.sql.syntax;

import java.util.List;

/** A WITH clause, which has no tables if none was written. */
public record With(boolean recursive, List<Table> tables) {
    public static final With NONE = new With(false, List.of());

    /** A common table expression. */
    public record Table(Name name, List<Name> columns, Query query) {}
}
