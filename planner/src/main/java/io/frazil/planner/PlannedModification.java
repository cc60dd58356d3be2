package io.frazil.planner;

import io.frazil.core.plan.Plan;
import io.frazil.sql.binder.BoundModification;
import io.frazil.sql.catalog.Relation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE or DELETE as ad-hoc plans. {@link BoundModification} says what each of them reads and gives. */
public record PlannedModification(
        BoundModification.Kind kind,
        Relation target,
        Plan rows,
        @Nullable OnConflict onConflict,
        @Nullable PlannedQuery returning) {
    /**
     * ON CONFLICT.
     *
     * @param update null for DO NOTHING
     */
    public record OnConflict(Set<Long> arbiters, @Nullable Plan update) {}
}
