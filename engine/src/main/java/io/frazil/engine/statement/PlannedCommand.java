package io.frazil.engine.statement;

import io.frazil.core.plan.Plan;
import io.frazil.core.session.Result;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.CatalogReads;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.engine.session.PlanSettings;
import io.frazil.executor.query.Query;
import io.frazil.planner.Planned;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Statement;
import java.util.List;
import java.util.Optional;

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

    /** Plans a statement, if it is a query or a write. */
    static Optional<PlannedCommand> of(Statement statement, Preparation preparation) {
        if (statement instanceof io.frazil.sql.syntax.Query query) {
            return Optional.of(QueryCommand.prepare(query, preparation));
        }
        return statement instanceof Modification modification
                ? Optional.of(ModificationCommand.prepare(modification, preparation))
                : Optional.empty();
    }

    /** All the plans that it runs. The first is its main plan. */
    abstract List<Plan> plans();

    /** Runs it with another compilation of its main plan. */
    abstract Result run(Query main, Execution execution, List<Datum> parameters);

    /** What EXPLAIN shows above the main plan. */
    Optional<String> heading() {
        return Optional.empty();
    }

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
