package io.frazil.planner;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Project;
import io.frazil.core.type.SqlType;
import io.frazil.functions.FunctionRegistry;
import io.frazil.planner.lowering.Lowering;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.binder.Bound;
import io.frazil.sql.binder.BoundCopy;
import io.frazil.sql.binder.BoundModification;
import io.frazil.sql.binder.BoundQuery;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Transfer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Binds and optimizes statements. Thread-safe. Parameter types that the client left open are given as UNKNOWN. */
public final class Planner {
    private final FunctionRegistry functions;

    public Planner(FunctionRegistry functions) {
        this.functions = functions;
    }

    /** Plans an ad-hoc query. */
    public Planned<PlannedQuery> query(Query query, Catalog catalog, List<SqlType> parameterTypes) {
        return plan(new Binder(functions, catalog, parameterTypes).query(query), bound -> adHoc(bound, catalog));
    }

    /** Plans the query of a materialized view or a sink, and refuses what cannot be kept up to date. */
    public Planned<PlannedQuery> view(Query query, Catalog catalog) {
        return plan(
                new Binder(functions, catalog, List.of()).viewQuery(query),
                bound -> new PlannedQuery(optimizer(bound.root(), catalog).view(), bound.fields(), bound.origins()));
    }

    public Planned<PlannedModification> modification(
            Modification modification, Catalog catalog, List<SqlType> parameterTypes) {
        return plan(
                new Binder(functions, catalog, parameterTypes).modification(modification),
                bound -> new PlannedModification(
                        bound.kind(),
                        bound.target(),
                        rows(bound.rows(), catalog),
                        onConflict(bound.onConflict(), catalog),
                        bound.returning() == null ? null : adHoc(bound.returning(), catalog)));
    }

    /** The expression of a source's generated column, over all its columns. */
    public Expression generated(Layout layout, int column, Catalog catalog) {
        RelNode root = new Binder(functions, catalog, List.of()).generated(layout, column);
        return ((Project) new Lowering(null, catalog.zone(), Map.of()).lower(root))
                .expressions()
                .get(0);
    }

    public PlannedCopy copy(Transfer.CopyFrom statement, Catalog catalog) {
        BoundCopy bound = new Binder(functions, catalog, List.of()).copy(statement);
        RelNode completion = bound.completion();
        return new PlannedCopy(
                bound.target(),
                bound.columns(),
                completion == null ? null : optimizer(completion, catalog).adHoc(catalog));
    }

    /** Loads the parser, binder and optimizer by planning a sample, so that no client has to wait for that. */
    public void warmUp() {
        Query sample = (Query) SqlParser.parse(SampleCatalog.QUERY).get(0).tree();
        query(sample, SampleCatalog.ONE_TABLE, List.of());
        view(sample, SampleCatalog.ONE_TABLE);
    }

    private PlannedQuery adHoc(BoundQuery query, Catalog catalog) {
        return new PlannedQuery(optimizer(query.root(), catalog).adHoc(catalog), query.fields(), query.origins());
    }

    private Plan rows(BoundModification.Rows rows, Catalog catalog) {
        return rows instanceof BoundModification.PlannedRows planned
                ? new Plan(planned.root(), catalog.zone(), false, List.of(), true)
                : optimizer(((BoundModification.QueryRows) rows).root(), catalog)
                        .adHoc(catalog);
    }

    private PlannedModification.@Nullable OnConflict onConflict(
            BoundModification.@Nullable OnConflict clause, Catalog catalog) {
        if (clause == null) {
            return null;
        }
        RelNode update = clause.update();
        return new PlannedModification.OnConflict(
                clause.arbiters(),
                update == null ? null : optimizer(update, catalog).adHoc(catalog));
    }

    private Optimizer optimizer(RelNode root, Catalog catalog) {
        return new Optimizer(root, functions, catalog.zone());
    }

    private static <B, P> Planned<P> plan(Bound<B> bound, Function<B, P> optimize) {
        try {
            return new Planned<>(
                    optimize.apply(bound.body()), bound.parameterTypes(), bound.relations(), bound.cacheable());
        } catch (StackOverflowError overflow) {
            // Passes change nothing but their own results, so one that nesting has defeated can be abandoned.
            throw PlanLimits.tooComplex();
        }
    }
}
