package io.frazil.engine.statement.sink;

import io.frazil.core.option.Options;
import io.frazil.core.plan.Plan;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Filling;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.kafka.sink.SinkClauses;
import io.frazil.kafka.sink.TopicSinkDefinition;
import io.frazil.kafka.sink.TopicSinks;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE SINK with the Kafka connector. */
final class KafkaSinks {
    private final Definition.@Nullable Format format;

    KafkaSinks(Definition.@Nullable Format format) {
        this.format = format;
    }

    void create(NewRelation relation, Options options, Planned<PlannedQuery> planned, Execution execution) {
        Plan plan = planned.body().plan();
        List<Field> columns = Binder.renamed(planned.body().fields(), List.of());
        boolean keyed = plan.keyed() && plan.key().stream().allMatch(column -> column < columns.size());
        SinkClauses clauses = format == null
                ? new SinkClauses(options, null, null, Options.NONE)
                : new SinkClauses(options, format.format(), format.encoding(), execution.options(format.options()));
        TopicSinkDefinition wanted = clauses.define(new TopicSinkDefinition.Query(
                relation.schema(), relation.name(), columns, keyed ? plan.key() : null, plan.appendOnly()));

        TopicSinks sinks = execution.services().resources().topicSinks();
        execution.releaseMoment();
        TopicSinkDefinition definition = execution.session().awaitRemote(() -> sinks.prepare(wanted));
        CatalogEntry entry = relation.entry(
                Layout.of(columns, List.of()), planned.relations(), new Body.KafkaSink(plan, definition, false));
        Filling.create(entry, null, contents -> contents, execution);
    }
}
