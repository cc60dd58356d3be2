package io.frazil.sql.algebra;

import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Set;

/**
 * What the planner needs to know of a table, source, view or sink.
 *
 * @param notNull the columns that never hold a null
 * @param key the columns by which its rows are unique and stored; empty if there are none
 */
public record StoredRelation(
        long id, List<SqlType> types, Set<Integer> notNull, List<Integer> key, boolean appendOnly) {}
