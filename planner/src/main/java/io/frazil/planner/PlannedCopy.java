package io.frazil.planner;

import io.frazil.core.plan.Plan;
import io.frazil.sql.catalog.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** COPY FROM. {@link BoundCopy} says what the plan reads and gives. */
public record PlannedCopy(
        Relation target, List<Integer> columns, @Nullable Plan completion) {}
