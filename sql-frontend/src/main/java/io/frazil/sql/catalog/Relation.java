package io.frazil.sql.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a query can read.
 *
 * @param id what plans call it; never negative
 * @param viewQuery the text of a plain view's query, whose output has the types of the columns
 */
public record Relation(
        long id,
        String schema,
        String name,
        Kind kind,
        Layout layout,
        boolean appendOnly,
        @Nullable String viewQuery) {
    /** What a relation is. Only a table can be written to. */
    public enum Kind {
        TABLE("table"),
        SOURCE("source"),
        MATERIALIZED_VIEW("materialized view"),
        SINK("sink"),
        INDEX("index"),
        SEQUENCE("sequence"),
        SYSTEM("system view"),
        VIEW("view");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        /** The kind as messages spell it. */
        public String noun() {
            return noun;
        }
    }

    public List<ColumnDefinition> columns() {
        return layout.columns();
    }
}
