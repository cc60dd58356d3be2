package io.frazil.server.console;

import static java.util.Objects.requireNonNull;

import io.frazil.core.form.Quotes;
import org.jspecify.annotations.Nullable;

/**
 * A relation that a page shows.
 *
 * @param orderBy the column that decides which rows are the first
 * @param tail whether the page wants the rows that arrive, rather than the first of all
 * @param after the epoch through which it has those
 */
record Watched(
        String schema,
        String name,
        @Nullable String orderBy,
        boolean descending,
        boolean tail,
        @Nullable Long after) {
    Watched {
        requireNonNull(schema);
        requireNonNull(name);
    }

    String select(int limit) {
        String order = orderBy == null
                ? ""
                : " ORDER BY " + Quotes.identifier(orderBy) + (descending ? " DESC NULLS LAST" : "");
        return "SELECT * FROM " + qualified() + order + " LIMIT " + limit;
    }

    /** Subscribes to the changes after {@code epoch}, or without one to those from now on. */
    String subscribe(@Nullable Long epoch) {
        return "SUBSCRIBE " + qualified() + (epoch == null ? "" : " AS OF " + epoch)
                + " WITH (SNAPSHOT = false, PROGRESS)";
    }

    private String qualified() {
        return Quotes.identifier(schema) + "." + Quotes.identifier(name);
    }
}
