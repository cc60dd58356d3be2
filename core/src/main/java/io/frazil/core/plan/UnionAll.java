package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** The rows of all its inputs. An ad-hoc query gives them input by input. */
public record UnionAll(List<PlanNode> inputs, List<SqlType> types) implements PlanNode {}
