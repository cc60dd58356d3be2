package io.frazil.planner;

import io.frazil.core.plan.Plan;
import io.frazil.core.type.Field;
import java.util.List;

/** The plan of a query, with one field for each of its columns. */
public record PlannedQuery(Plan plan, List<Field> fields) {}
