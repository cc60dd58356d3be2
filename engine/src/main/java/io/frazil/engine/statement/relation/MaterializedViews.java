package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.plan.Plan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.session.Execution;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** CREATE MATERIALIZED VIEW, and the options of one. */
public final class MaterializedViews {
    private static final String TAG = "CREATE MATERIALIZED VIEW";
    private static final String ON_ERROR = "on_error";

    private MaterializedViews() {}

    public static String create(Definition.CreateMaterializedView statement, String text, Execution execution) {

        if (!statement.withData()) {
            throw SqlException.unsupported("a materialized view WITH NO DATA");
        }
        Options options = Option.collect(statement.options());
        options.check(List.of(ON_ERROR, Filling.STATE_TTL, RelationOptions.CHANGE_RETENTION), List.of());
        boolean skipsErrors = skipsErrors(options).orElse(false);
        Planned<PlannedQuery> planned =
                Filling.plan(statement.query().tree(), statement.emitOnWindowClose(), statement.options(), execution);
        Optional<CatalogEntry> replaced =
                statement.orReplace() ? NewRelation.holder(statement.name(), execution) : Optional.empty();
        Optional<NewRelation> relation = replaced.isPresent()
                ? Optional.of(NewRelation.replacing(TAG, replaced.get(), text, execution))
                : NewRelation.claim(TAG, statement.name(), statement.ifNotExists(), text, execution);
        if (relation.isEmpty()) {
            return TAG;
        }
        Plan plan = planned.body().plan();
        Layout layout = Layout.of(
                Binder.renamed(planned.body().fields(), statement.columns()), plan.keyed() ? plan.key() : List.of());
        CatalogEntry entry =
                relation.get().entry(layout, planned.relations(), new Body.MaterializedView(plan, skipsErrors));
        entry = RelationOptions.withChangeRetention(options, entry);
        if (replaced.isPresent()) {
            new Replacement(replaced.get(), entry, execution).run();
        } else {
            Filling.create(entry, null, UnaryOperator.identity(), execution);
        }
        return report(entry, execution);
    }

    private static String report(CatalogEntry entry, Execution execution) {

        Contents contents = execution.moment().contents(entry.id());
        contents.error()
                .ifPresent(error -> execution
                        .session()
                        .notice(Notice.warning(
                                error.state(), entry.describe() + " cannot be read for now: " + error.getMessage())));
        return "SELECT " + (contents instanceof Contents.View view ? view.rows() : 0);
    }

    /** ALTER MATERIALIZED VIEW … SET. */
    static CatalogEntry withOptions(Options options, CatalogEntry view) {
        options.check(List.of(ON_ERROR, RelationOptions.CHANGE_RETENTION), List.of(Filling.STATE_TTL));
        return skipsErrors(options).map(skips -> skipping(view, skips)).orElse(view);
    }

    private static CatalogEntry skipping(CatalogEntry entry, boolean skips) {
        Body.MaterializedView view = (Body.MaterializedView) entry.body();
        if (view.skipsErrors() && !skips) {
            throw SqlException.unsupported("raising errors again after skipping them")
                    .withHint("The view no longer knows which rows it lacks. Drop it and create it again.");
        }
        return entry.withBody(new Body.MaterializedView(view.plan(), skips));
    }

    private static Optional<Boolean> skipsErrors(Options options) {
        return options.choice(ON_ERROR, List.of("error", "skip")).map("skip"::equals);
    }
}
