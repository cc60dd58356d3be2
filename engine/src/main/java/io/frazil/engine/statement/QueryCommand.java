package io.frazil.engine.statement;

import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.executor.query.Query;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import java.util.List;
import java.util.Optional;

/** An ad-hoc query. */
final class QueryCommand extends PlannedCommand {
    private final List<Field> columns;
    private final Query compiled;

    private QueryCommand(Planned<PlannedQuery> planned, Execution execution) {
        super(planned, execution);
        columns = planned.body().fields();
        compiled = execution.compile(planned.body().plan());
    }

    static Command prepare(io.frazil.sql.syntax.Query query, Preparation preparation) {
        Execution execution = preparation.execution();
        return new QueryCommand(
                execution.services().planner().query(query, execution.names(), preparation.declaredTypes()), execution);
    }

    @Override
    public Optional<List<Field>> columns() {
        return Optional.of(columns);
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        return new Result.Rows(execution.open(compiled, parameters), "SELECT", true);
    }
}
