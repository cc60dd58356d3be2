package io.frazil.store;

import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * How an index is stored. It has some columns of a relation's rows, and counts their copies under the key that {@link
 * IndexKeys} describes.
 *
 * @param columns the columns of the relation that it holds, among them all of {@code order} and {@code relationKey}
 * @param types the types of those
 * @param order the columns of the relation that it was declared on
 * @param relationKey the relation's own key, if it has one
 */
public record IndexLayout(List<Integer> columns, List<SqlType> types, List<SortKey> order, List<Integer> relationKey) {}
