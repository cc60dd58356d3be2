package io.frazil.engine.statement;
import java.util.stream.Stream;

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
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** CREATE and ALTER MATERIALIZED VIEW. */
final class MaterializedViews {
    private static final String TAG = "CREATE MATERIALIZED VIEW";
    private static final String ON_ERROR = "on_error";

    private MaterializedViews() {}

    static String create(Definition.CreateMaterializedView statement, String text, Execution execution) {
        if (statement.orReplace()) {
            throw SqlException.unsupported("CREATE OR REPLACE MATERIALIZED VIEW");
        }
        if (!statement.withData()) {
            throw SqlException.unsupported("a materialized view WITH NO DATA");
        }
        boolean skipsErrors = skipsErrors(Option.collect(statement.options()), List.of(ON_ERROR, Filling.STATE_TTL)).orElse(false);
        Planned<PlannedQuery> planned =
                Filling.plan(statement.query().tree(), statement.emitOnWindowClose(), statement.options(), execution);
        Optional<NewRelation> relation =
                NewRelation.claim(TAG, statement.name(), statement.ifNotExists(), text, execution);
        if (relation.isEmpty()) {
            return TAG;
        }
        Plan plan = planned.body().plan();
        Layout layout = Layout.of(
                Binder.renamed(planned.body().fields(), statement.columns()), plan.keyed() ? plan.key() : List.of());
        CatalogEntry entry =
                relation.get().entry(layout, planned.relations(), new Body.MaterializedView(plan, skipsErrors));
        Filling.create(entry, null, UnaryOperator.identity(), execution);

        Contents contents = execution.moment().contents(entry.id());
        contents.error()
                .ifPresent(error -> execution
                        .session()
                        .notice(Notice.warning(
                                error.state(), entry.describe() + " cannot be read for now: " + error.getMessage())));
        return "SELECT " + (contents instanceof Contents.View view ? view.rows() : 0);
    }

    static String alter(Definition.Alter statement, Execution execution) {
        String tag = "ALTER " + statement.kind().keywords();
        if (statement.kind() != ObjectKind.MATERIALIZED_VIEW
                || !statement.alterations().stream().allMatch(Alteration.SetOptions.class::isInstance)) {
            throw SqlException.unsupported("this form of " + tag);
        }
        execution.transaction().checkWritable(tag);
        Drops.find(statement.kind(), statement.name(), statement.ifExists(), execution)
                .ifPresent(view -> {
                    for (Alteration alteration : statement.alterations()) {
                        skipsErrors(Option.collect(((Alteration.SetOptions) alteration).options()), List.of(ON_ERROR))
                                .ifPresent(skips -> execution.edit(
                                        catalog -> catalog.with(skipping(catalog.get(view.id()), skips))));
                    }
                });
        return tag;
    }

    private static CatalogEntry skipping(CatalogEntry entry, boolean skips) {
        Body.MaterializedView view = (Body.MaterializedView) entry.body();
        if (view.skipsErrors() && !skips) {
            throw SqlException.unsupported("raising errors again after skipping them")
                    .withHint("The view no longer knows which rows it lacks. Drop it and create it again.");
        }
        return entry.withBody(new Body.MaterializedView(view.plan(), skips));
    }

    private static Optional<Boolean> skipsErrors(Options options, List<String> known) {
options.check(known, Stream.of(Filling.STATE_TTL, "change_retention").filter(key -> !known.contains(key)).toList());
        return options.choice(ON_ERROR, List.of("error", "skip")).map("skip"::equals);
    }
}
