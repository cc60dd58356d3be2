package io.frazil.sql.catalog;

import java.util.List;

/** Columns in which no two rows of a table have the same values, unless one is null, and the index that sees to it. */
public record UniqueKey(long id, String name, List<Integer> columns) {}
