package io.frazil.sql.algebra;

import io.frazil.core.plan.History;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the planner needs to know of a table, source, view or sink.
 *
 * @param notNull the columns that never hold a null
 * @param key the columns by which its rows are unique and stored; empty if there are none
 * @param past what an ad-hoc query reads of it, if it lies in an Iceberg table
 */
public record StoredRelation(
        long id,
        List<SqlType> types,
        Set<Integer> notNull,
        List<Integer> key,
        boolean appendOnly,
        @Nullable Past past) {
    /** As {@link History}. */
    public record Past(History.Subject subject, @Nullable RexNode version) {}

    public StoredRelation(long id, List<SqlType> types, Set<Integer> notNull, List<Integer> key, boolean appendOnly) {
        this(id, types, notNull, key, appendOnly, null);
    }
}
