package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Filling;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.planner.explain.Actuals;
import io.frazil.planner.explain.Explain;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** EXPLAIN. */
final class Explanations {
    private record Explanation(List<String> lines, List<SqlType> parameterTypes) {}

    private Explanations() {}

    static Command explain(Inspection.Explain statement, Preparation preparation) {
        ExplainOptions options = ExplainOptions.of(statement.options());
        if (options.analyze()) {
            return AnalyzeCommand.prepare(statement.statement(), options, preparation);
        }
        List<SqlType> parameterTypes = of(statement.statement(), preparation.declaredTypes(), preparation.execution())
                .parameterTypes();
        return listing(
                parameterTypes,
                execution ->
                        of(statement.statement(), parameterTypes, execution).lines());
    }

    /** The plan that an existing view or sink runs, and with ANALYZE what it has done so far. */
    static Command explain(Inspection.ExplainObject statement) {
        ExplainOptions options = ExplainOptions.of(statement.options());
        return listing(List.of(), execution -> {
            CatalogEntry entry = Lookup.find(statement.kind(), statement.name(), false, execution)
                    .orElseThrow();
            if (!(entry.body() instanceof Body.Computed computed)) {
                throw SqlException.unsupported("EXPLAIN of a " + entry.kind().noun());
            }
            Actuals actuals = options.analyze() ? new Actuals(measures(entry, execution), options.timing()) : null;
            return Explain.view(computed.plan(), relations(execution), actuals);
        });
    }

    private static Map<PlanNode, Measure> measures(CatalogEntry entry, Execution execution) {
        return execution.services().loop().betweenEpochs((pipeline, last) -> pipeline.measures(entry));
    }

    static List<String> linesOf(PlannedCommand command, @Nullable Actuals actuals, Execution execution) {
        List<String> plan = Explain.query(command.plans().get(0), relations(execution), actuals);
        return command.heading()
                .map(heading -> Stream.concat(Stream.of(heading), plan.stream().map(line -> "  " + line))
                        .toList())
                .orElse(plan);
    }

    static Command listing(List<SqlType> parameterTypes, Function<Execution, List<String>> lines) {
        return new Listing(
                "EXPLAIN",
                List.of("QUERY PLAN"),
                parameterTypes,
                (execution, rows) -> lines.apply(execution).forEach(rows::add));
    }

    private static Explanation of(Statement statement, List<SqlType> declaredTypes, Execution execution) {
        PlannedCommand command = PlannedCommand.of(statement, new Preparation("", declaredTypes, execution))
                .orElse(null);
        if (command != null) {
            return new Explanation(linesOf(command, null, execution), command.parameterTypes());
        }
        if (statement instanceof Definition.CreateMaterializedView view) {
            return ofView(view.query().tree(), view.emitOnWindowClose(), view.options(), execution);
        }
        if (statement instanceof Definition.CreateSink sink) {
            return ofView(sink.query().tree(), sink.emitOnWindowClose(), sink.options(), execution);
        }
        throw SqlException.unsupported("EXPLAIN of this kind of statement");
    }

    private static Explanation ofView(
            Query query, boolean emitOnWindowClose, List<Option> options, Execution execution) {
        Plan plan = Filling.plan(query, emitOnWindowClose, options, execution)
                .body()
                .plan();
        return new Explanation(Explain.view(plan, relations(execution)), List.of());
    }

    private static LongFunction<Relation> relations(Execution execution) {
        return id -> execution.names().entry(id).relation();
    }
}
