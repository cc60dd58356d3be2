package io.frazil.sql.catalog;

import io.frazil.core.plan.SortKey;
import java.util.List;

/**
 * Another order in which a relation's rows are stored.
 *
 * @param key the columns that were declared, then those of the relation's own key
 * @param columns the columns that it holds
 * @param findsRows whether the other columns can be looked up in the relation, row by row
 */
public record Index(long id, List<SortKey> key, List<Integer> columns, boolean findsRows) {}
