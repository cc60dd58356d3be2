package io.frazil.engine.statement;

import io.frazil.core.type.SqlType;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.PlanContext;
import io.frazil.planner.Planned;
import java.util.List;

/** A command with a plan, which holds only while the catalog and the session's settings stay as they were. */
abstract class PlannedCommand implements Command {
    private final List<SqlType> parameterTypes;
    private final boolean cacheable;
    private final PlanContext context;

    PlannedCommand(Planned<?> planned, Execution execution) {
        parameterTypes = planned.parameterTypes();
        cacheable = planned.cacheable();
        context = execution.planContext();
    }

    @Override
    public final List<SqlType> parameterTypes() {
        return parameterTypes;
    }

    @Override
    public final boolean isValidFor(Execution execution) {
        return cacheable && context.equals(execution.planContext());
    }
}
