package io.frazil.planner;

import io.frazil.core.plan.Plan;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import java.util.List;

/** The plan of a query, with one field and one origin for each of its columns. */
public record PlannedQuery(Plan plan, List<Field> fields, List<ColumnOrigin> origins) {}
