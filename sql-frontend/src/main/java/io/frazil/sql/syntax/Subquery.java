package io.frazil.sql.syntax;

/** A query used as a value. */
public sealed interface Subquery extends Term {
    Query query();

    /** The whole expression as written, by which GROUP BY can repeat it. */
    String text();

    /** A query in parentheses. */
    record Scalar(Query query, String text, int position) implements Subquery {}

    /** EXISTS. */
    record Exists(Query query, String text, int position) implements Subquery {}

    /** ARRAY(query). */
    record Array(Query query, String text, int position) implements Subquery {}

    /** {@code left symbol ANY (query)}, or ALL. IN arrives as {@code = ANY}. */
    record Quantified(String symbol, boolean all, Term left, Query query, String text, int position)
            implements Subquery {
        @Override
        public int start() {
            return left.start();
        }
    }
}
