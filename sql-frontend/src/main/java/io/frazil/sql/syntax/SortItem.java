package io.frazil.sql.syntax;

/** An entry of ORDER BY, with its defaults filled in. */
public record SortItem(Term value, boolean descending, boolean nullsFirst) {}
