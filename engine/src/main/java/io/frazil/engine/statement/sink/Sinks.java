package io.frazil.engine.statement.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Filling;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE SINK. Each connector has a {@link Body.Sink} for its definition and a node of the pipeline that runs it. */
public final class Sinks {
    private static final String TAG = "CREATE SINK";
    private static final String CONNECTOR = "connector";
    private static final String TYPE = "type";
    private static final String FORCE_APPEND_ONLY = "force_append_only";

    /** Checks the options, and makes the sink. */
    private interface Connector {
        void create(NewRelation relation, Options options, Planned<PlannedQuery> planned, Execution execution);
    }

    private Sinks() {}

    public static String create(Definition.CreateSink statement, String text, Execution execution) {
        Planned<PlannedQuery> planned =
                Filling.plan(statement.query().tree(), statement.emitOnWindowClose(), statement.options(), execution);
        Options options = execution.options(statement.options()).without(Filling.STATE_TTL);
        NewRelation.claim(TAG, statement.name(), statement.ifNotExists(), text, execution)
                .ifPresent(relation ->
                        connector(options, statement.format()).create(relation, options, planned, execution));
        return TAG;
    }

    private static Connector connector(Options options, Definition.@Nullable Format format) {
        String name = options.choice(CONNECTOR, List.of("iceberg", "kafka", "blackhole"))
                .orElseGet(() -> options.required(CONNECTOR));
        if (format != null && !name.equals("kafka")) {
            throw SqlException.unsupported("FORMAT on a sink with connector '" + name + "'");
        }
        return switch (name) {
            case "iceberg" -> IcebergSinks::create;
            case "kafka" -> new KafkaSinks(format)::create;
            default -> Sinks::createBlackhole;
        };
    }

    private static void createBlackhole(
            NewRelation relation, Options options, Planned<PlannedQuery> planned, Execution execution) {
        options.check(List.of(CONNECTOR, TYPE, FORCE_APPEND_ONLY), List.of("primary_key"));
        boolean appendOnly = options.choice(TYPE, List.of("append-only", "upsert"))
                .filter("append-only"::equals)
                .isPresent();
        boolean forced = options.flag(FORCE_APPEND_ONLY).orElse(false);
        if (appendOnly && !forced && !planned.body().plan().appendOnly()) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "an append-only sink cannot take a query whose rows can be updated or deleted")
                    .withHint("Leave out type, or set force_append_only = true.");
        }
        CatalogEntry entry = relation.entry(
                Layout.of(Binder.renamed(planned.body().fields(), List.of()), List.of()),
                planned.relations(),
                new Body.BlackholeSink(planned.body().plan()));
        Filling.create(entry, null, contents -> contents, execution);
    }
}
