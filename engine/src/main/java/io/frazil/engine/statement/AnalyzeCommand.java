package io.frazil.engine.statement;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.executor.query.Profile;
import io.frazil.executor.query.Query;
import io.frazil.planner.explain.Actuals;
import io.frazil.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** EXPLAIN ANALYZE of a query or a write, which is planned anew and really run. Its rows are discarded. */
record AnalyzeCommand(
        Statement statement,
        String text,
        List<SqlType> parameterTypes,
        OptionalLong writtenTable,
        ExplainOptions options)
        implements Command {
    static Command prepare(Statement statement, ExplainOptions options, Preparation preparation) {
        PlannedCommand planned = plan(statement, preparation);
        return new AnalyzeCommand(
                statement, preparation.text(), planned.parameterTypes(), planned.writtenTable(), options);
    }

    private static PlannedCommand plan(Statement statement, Preparation preparation) {
        return PlannedCommand.of(statement, preparation)
                .orElseThrow(() -> SqlException.unsupported("EXPLAIN ANALYZE of this kind of statement")
                        .withHint(
                                "EXPLAIN ANALYZE MATERIALIZED VIEW name, or SINK name, measures one that is running."));
    }

    @Override
    public Optional<List<Field>> columns() {
        return Explanations.listing(parameterTypes, execution -> List.of()).columns();
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        long began = System.nanoTime();
        PlannedCommand command = plan(statement, new Preparation(text, parameterTypes, execution));
        Profile profile = new Profile();
        Query measured = new Query(
                command.plans().get(0), execution.services().resources().operators(), profile);
        long planned = System.nanoTime();
        if (command.run(measured, execution, parameters) instanceof Result.Rows rows) {
            try (BatchCursor cursor = rows.cursor()) {
                cursor.drainTo(batch -> {});
            }
        }
        long ended = System.nanoTime();
        List<String> lines = new ArrayList<>(
                Explanations.linesOf(command, new Actuals(profile.measures(), options.timing()), execution));
        if (options.summary()) {
            lines.add("Planning Time: " + Actuals.milliseconds(planned - began));
            lines.add("Execution Time: " + Actuals.milliseconds(ended - planned));
        }
        return Explanations.listing(parameterTypes, unused -> lines).run(execution, parameters);
    }
}
