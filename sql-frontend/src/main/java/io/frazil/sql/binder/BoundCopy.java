package io.frazil.sql.binder;

import io.frazil.sql.catalog.Relation;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * COPY FROM.
 *
 * @param columns the table's column for each value of a row that is sent
 * @param completion a query over {@link #RECEIVED_ROWS} that gives, for each row to write, its line and then all the
 *     table's columns; or null if every row is written as it comes, with nulls for the columns that it lacks
 */
public record BoundCopy(
        Relation target, List<Integer> columns, @Nullable RelNode completion) {
    /** The relation that has the values that were sent, followed by the number of their line. */
    public static final long RECEIVED_ROWS = -3;
}
