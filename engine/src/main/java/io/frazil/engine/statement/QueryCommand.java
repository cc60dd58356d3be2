package io.frazil.engine.statement;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Plan;
import io.frazil.core.session.Result;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.executor.query.Query;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An ad-hoc query. */
final class QueryCommand extends PlannedCommand {
    private final PlannedQuery query;
    private final Query compiled;
    private final boolean brief;

    private QueryCommand(Planned<PlannedQuery> planned, Names names, Execution execution) {
        super(planned, names, execution);
        query = planned.body();
        compiled = execution.compile(query.plan());
        brief = Brevity.holdsFor(query.plan(), execution.services().functions());
    }

    static PlannedCommand prepare(io.frazil.sql.syntax.Query query, Preparation preparation) {
        Execution execution = preparation.execution();
        Names names = execution.names();
        return new QueryCommand(
                execution.services().planner().query(query, names, preparation.declaredTypes()), names, execution);
    }

    @Override
    List<Plan> plans() {
        return List.of(query.plan());
    }

    @Override
    public Optional<List<Field>> columns() {
        return Optional.of(query.fields());
    }

    @Override
    public List<ColumnOrigin> origins() {
        return query.origins();
    }

    @Override
    public boolean isBrief() {
        return brief;
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        return run(compiled, execution, parameters);
    }

    @Override
    Result run(Query main, Execution execution, List<Datum> parameters) {
        BatchCursor rows = execution.open(main, parameters);
        return new Result.Rows(execution.session().mayBlock() ? rows : new ReadAhead(rows), "SELECT", true);
    }

    /** Takes the first batch at once, for which a brief query does all its reading, and so learns if that would block. */
    private static final class ReadAhead implements BatchCursor {
        private final BatchCursor rows;
        private final @Nullable Batch first;
        private boolean started;

        ReadAhead(BatchCursor rows) {
            this.rows = rows;
            try {
                first = rows.next();
            } catch (RuntimeException e) {
                rows.close();
                throw e;
            }
        }

        @Override
        public @Nullable Batch next() {
            if (started) {
                return rows.next();
            }
            started = true;
            return first;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
