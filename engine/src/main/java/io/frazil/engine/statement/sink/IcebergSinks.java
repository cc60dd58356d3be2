package io.frazil.engine.statement.sink;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.UnionAll;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Filling;
import io.frazil.engine.statement.relation.Flush;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.iceberg.Marker;
import io.frazil.iceberg.SinkDefinition;
import io.frazil.iceberg.SinkState;
import io.frazil.iceberg.SourceOffset;
import io.frazil.iceberg.Warehouse;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.Layout;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** CREATE SINK with the Iceberg connector. */
final class IcebergSinks {
    private IcebergSinks() {}

    static void create(NewRelation relation, Options options, Planned<PlannedQuery> planned, Execution execution) {
        Plan plan = planned.body().plan();
        SinkDefinition definition = SinkDefinition.of(
                relation.name(),
                options,
                new SinkDefinition.Query(
                        Binder.renamed(planned.body().fields(), List.of()),
                        new NumericScales(execution.catalog()).of(plan.root()),
                        plan.appendOnly()),
                execution.session()::notice);
        CatalogEntry entry = relation.entry(
                Layout.of(definition.columns(), List.of()),
                planned.relations(),
                new Body.IcebergSink(plan, definition, false));
        checkSoleWriter(entry, execution.moment().catalog());

        WarehouseTables.claim(definition, execution);
        Warehouse warehouse = execution.services().resources().warehouse();
        SinkState state = execution.session().awaitRemote(() -> warehouse.prepare(definition));
        Marker predecessor = state.target().predecessor();
        if (predecessor == null || definition.isUpsert()) {
            Filling.create(entry, state, contents -> contents, execution);
            if (state.target().replacesRows()) {
                execution
                        .session()
                        .notice(Notice.of(
                                entry.describe() + " replaces the rows that an earlier sink left in Iceberg table "
                                        + tableOf(definition)));
            }
        } else {
            checkCanResume(entry, definition, predecessor, execution.catalog());
            // The sources must be at least as far as the table, or their records would come a second time.
            Flush.sources(entry.inputs(), Flush.NO_LIMIT, execution);
            Flush.pausedBehind(entry.inputs(), execution).stream().findFirst().ifPresent(source -> {
                throw new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        entry.describe() + " cannot continue its table while " + source.describe() + " is paused");
            });
            Filling.create(
                    entry, state, contents -> resumed((Contents.Source) contents, predecessor, execution), execution);
            execution.session().notice(Notice.of(entry.describe() + " continues from the offsets stored in its table"));
        }
        execution.edit(catalog -> checkSoleWriter(entry, catalog));
    }

    /** What the table has yet to get from a source. Whatever has expired since its last commit, it will never get. */
    private static Contents resumed(Contents.Source source, Marker marker, Execution execution) {
        for (SourceOffset next : marker.offsets()) {
            long retained = source.retained().start().offset(next.partition());
            if (next.topicId().equals(source.body().origin().topicId()) && next.offset() < retained) {
                String gap = "offsets " + next.offset() + " to " + (retained - 1) + " of partition " + next.partition()
                        + " of topic \"" + next.topic() + "\" are no longer retained, so the table will lack them";
                execution.session().notice(Notice.warning(SqlState.WARNING, gap));
            }
        }
        return source.after(marker.offsets());
    }

    private static CatalogState checkSoleWriter(CatalogEntry entry, CatalogState catalog) {
        SinkDefinition wanted = ((Body.IcebergSink) entry.body()).definition();
        for (CatalogEntry other : catalog.visible()) {
            if (other.id() != entry.id()
                    && other.body() instanceof Body.IcebergSink sink
                    && sink.definition().hasSameTable(wanted)) {
                throw new SqlException(
                                SqlState.OBJECT_IN_USE,
                                "Iceberg table " + tableOf(wanted) + " is being written by " + other.describe())
                        .withHint("Drop that sink in a transaction of its own first, or set table.name.");
            }
        }
        return catalog;
    }

    /** Offsets say what a table holds only if each of its rows came from one record of the same topics. */
    private static void checkCanResume(
            CatalogEntry entry, SinkDefinition definition, Marker marker, CatalogState catalog) {
        Set<String> written =
                marker.offsets().stream().map(SourceOffset::topicId).collect(Collectors.toSet());
        Set<String> read = entry.inputs().stream()
                .map(id -> catalog.get(id).body() instanceof Body.Source source
                        ? source.origin().topicId()
                        : "")
                .collect(Collectors.toSet());
        if (!read.equals(written)
                || !isPerRecord(((Body.Computed) entry.body()).plan().root())) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "Iceberg table " + tableOf(definition) + " holds the rows of an earlier sink")
                    .withDetail("A sink can continue a table only if it filters and projects the same topics.")
                    .withHint("Set table.name to write a new table.");
        }
    }

    private static boolean isPerRecord(PlanNode node) {
        return (node instanceof Scan
                        || node instanceof Project
                        || node instanceof Filter
                        || node instanceof Expand
                        || node instanceof UnionAll)
                && node.inputs().stream().allMatch(IcebergSinks::isPerRecord);
    }

    private static String tableOf(SinkDefinition definition) {
        return "\"" + definition.database() + "\".\"" + definition.table() + "\"";
    }
}
