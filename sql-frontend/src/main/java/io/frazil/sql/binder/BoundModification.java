package io.frazil.sql.binder;

import io.frazil.core.plan.PlanNode;
import io.frazil.sql.catalog.Relation;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * INSERT, UPDATE or DELETE as queries. New rows have all the table's columns, with defaults, assignment casts, generated
 * columns and CHECK constraints applied. NOT NULL and the key are left to whoever writes them.
 *
 * @param rows for INSERT the new rows; for UPDATE each old row followed by its new one; for DELETE the old rows. A join
 *     may give the same old row more than once
 * @param returning a query over {@link #AFFECTED_ROWS}
 */
public record BoundModification(
        Kind kind,
        Relation target,
        Rows rows,
        @Nullable OnConflict onConflict,
        @Nullable BoundQuery returning) {
    /** The relation that RETURNING scans: the new rows, or for DELETE the old ones, with the table's columns. */
    public static final long AFFECTED_ROWS = -1;

    /** The relation that DO UPDATE scans: each existing row followed by the row that could not be inserted. */
    public static final long CONFLICTS = -2;

    /** Which statement it is. */
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE
    }

    /** Where the rows come from. */
    public sealed interface Rows {}

    /** Rows that have yet to be planned. */
    public record QueryRows(RelNode root) implements Rows {}

    /** The rows of a plain INSERT … VALUES, which need no planning. */
    public record PlannedRows(PlanNode root) implements Rows {}

    /**
     * ON CONFLICT.
     *
     * @param arbiters the keys whose conflicts it takes: unique indexes, and the table itself for the key of its layout
     * @param update null for DO NOTHING; otherwise a query over {@link #CONFLICTS} that gives each existing row to be
     *     changed, followed by its new one
     */
    public record OnConflict(Set<Long> arbiters, @Nullable RelNode update) {}
}
