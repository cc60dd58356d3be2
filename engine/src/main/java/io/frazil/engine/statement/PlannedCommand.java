package io.frazil.engine.statement;

import io.frazil.core.plan.Plan;
import io.frazil.core.type.SqlType;
import io.frazil.engine.session.CatalogReads;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.engine.session.PlanSettings;
import io.frazil.planner.Planned;
import java.util.List;

/** A command with a plan, which holds only while what it read of the catalog and of the session stays as it was. */
abstract class PlannedCommand implements Command {
    private final List<SqlType> parameterTypes;
    private final boolean cacheable;
    private final CatalogReads reads;
    private final PlanSettings settings;

    /** Takes the names that the planner was given. */
    PlannedCommand(Planned<?> planned, Names names, Execution execution) {
        parameterTypes = planned.parameterTypes();
        cacheable = planned.cacheable();
        reads = names.reads();
        settings = execution.session().planSettings();
    }

    /** All the plans that it runs. */
    abstract List<Plan> plans();

    @Override
    public final List<SqlType> parameterTypes() {
        return parameterTypes;
    }

    @Override
    public final boolean isValidFor(Execution execution) {
        return cacheable
                && settings.equals(execution.session().planSettings())
                && reads.holdIn(execution.catalog())
                && reads.needs().areMetBy(execution.authority());
    }

    @Override
    public final boolean isPlanned() {
        return true;
    }
}
