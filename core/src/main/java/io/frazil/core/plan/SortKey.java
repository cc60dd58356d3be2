package io.frazil.core.plan;

/** One column of an ordering. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
    /** The order of a stored key, with nulls last. */
    public static SortKey ascending(int column) {
        return new SortKey(column, false, false);
    }

    /** What follows the column in SQL, with a leading space; nothing for the defaults. */
    public String modifiers() {
        return (descending ? " DESC" : "")
                + (nullsFirst == descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
}
