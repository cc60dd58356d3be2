package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.plan.Plan;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedModification;
import io.frazil.planner.PlannedQuery;
import io.frazil.planner.Planner;
import io.frazil.planner.explain.Explain;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;

/** EXPLAIN. */
final class Explanations {
    private record Explanation(List<String> lines, List<SqlType> parameterTypes) {}

    private Explanations() {}

    static Command explain(Inspection.Explain statement, Preparation preparation) {
        check(statement.options());
        List<SqlType> parameterTypes = of(statement.statement(), preparation.declaredTypes(), preparation.execution())
                .parameterTypes();
        return listing(
                parameterTypes,
                execution ->
                        of(statement.statement(), parameterTypes, execution).lines());
    }

    /** The plan that an existing view or sink runs. */
    static Command explain(Inspection.ExplainObject statement) {
        check(statement.options());
        return listing(List.of(), execution -> {
            CatalogEntry entry = Drops.find(statement.kind(), statement.name(), false, execution)
                    .orElseThrow();
            if (!(entry.body() instanceof Body.Computed computed)) {
                throw SqlException.unsupported("EXPLAIN of a " + entry.kind().noun());
            }
            return Explain.view(computed.plan(), relations(execution));
        });
    }

    private static Command listing(List<SqlType> parameterTypes, Function<Execution, List<String>> lines) {
        return new Listing(
                "EXPLAIN",
                List.of("QUERY PLAN"),
                parameterTypes,
                (execution, rows) -> lines.apply(execution).forEach(rows::add));
    }

    private static Explanation of(Statement statement, List<SqlType> declaredTypes, Execution execution) {
        Planner planner = execution.services().planner();
        if (statement instanceof Query query) {
            Planned<PlannedQuery> planned = planner.query(query, execution.names(), declaredTypes);
            return new Explanation(
                    Explain.query(planned.body().plan(), relations(execution)), planned.parameterTypes());
        }
        if (statement instanceof Modification modification) {
            Planned<PlannedModification> planned = planner.modification(modification, execution.names(), declaredTypes);
            List<String> lines = new ArrayList<>();
            lines.add(planned.body().kind() + " on " + planned.body().target().name());
            Explain.query(planned.body().rows(), relations(execution)).forEach(line -> lines.add("  " + line));
            return new Explanation(lines, planned.parameterTypes());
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

    /** Plans are always shown as text and without costs, so only asking for just that is accepted. */
    private static void check(List<Option> written) {
        Options options = Option.collect(written);
        options.check(
                List.of("costs", "format"),
                List.of("analyze", "verbose", "buffers", "settings", "summary", "timing", "wal"));
        if (!options.text("format").orElse("text").equalsIgnoreCase("text")
                || !options.text("costs").orElse("off").matches("(?i)off|false|0")) {
            throw SqlException.unsupported("EXPLAIN with costs or in another format than text");
        }
    }
}
