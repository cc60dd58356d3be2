package io.frazil.planner;

import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Set;

/**
 * A planned statement and what planning it found out.
 *
 * @param relations the identifiers of the relations that the statement names itself, not those inside plain views
 * @param cacheable false if a fact of the session or a reading of the clock became a constant
 */
public record Planned<T>(T body, List<SqlType> parameterTypes, Set<Long> relations, boolean cacheable) {}
