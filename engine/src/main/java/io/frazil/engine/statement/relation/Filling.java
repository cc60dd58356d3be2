package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.iceberg.SinkState;
import io.frazil.planner.Planned;
import io.frazil.planner.PlannedQuery;
import io.frazil.planner.eventtime.EventTimePlanning;
import io.frazil.planner.explain.Explain;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Query;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What creating a materialized view and creating a sink have in common: a plan, filled from the data so far. */
public final class Filling {
    public static final String STATE_TTL = "state_ttl";

    private static final Duration LONGEST_TTL = Duration.ofDays(36_600);

    private Filling() {}

    /** Of the {@code options}, this reads only {@link #STATE_TTL}. */
    public static Planned<PlannedQuery> plan(
            Query query, boolean emitOnWindowClose, List<Option> options, Execution execution) {
        return plan(query, emitOnWindowClose, options, execution.names(), execution);
    }

    public static Planned<PlannedQuery> plan(
            Query query, boolean emitOnWindowClose, List<Option> options, Names names, Execution execution) {
        Optional<Duration> stateTtl = Option.collect(options.stream()
                        .filter(option -> option.key().equals(STATE_TTL))
                        .toList())
                .duration(STATE_TTL, Duration.ofSeconds(1), LONGEST_TTL);
        Planned<PlannedQuery> planned = execution.services().planner().view(query, names);
        for (long id : planned.body().plan().relations()) {
            CatalogEntry input = execution.names().entry(id);
            if (input.body() instanceof Body.CaptureSource) {
                throw Contents.Captures.hasNoRows(input);
            }
            if (input.body() instanceof Body.IcebergSource) {
                throw IcebergSources.hasNoChanges("a materialized view or sink over", input);
            }
            if (input.kind() == Relation.Kind.SYSTEM
                    || (input.kind() == Relation.Kind.SINK && !(input.body() instanceof Body.IcebergSink))) {
                throw SqlException.unsupported("a materialized view or sink over " + input.describe());
            }
        }
        Plan plan = EventTimePlanning.apply(
                planned.body().plan(),
                id -> {
                    CatalogEntry input = names.entry(id);
                    return new EventTimePlanning.Input(
                            input.layout().types(),
                            input.body().watermarked(),
                            input.body().appendOnly() && names.trustsPromisesOf(input));
                },
                emitOnWindowClose,
                stateTtl,
                execution.services().functions()::canPreAggregate);
        return new Planned<>(
                new PlannedQuery(plan, planned.body().fields(), planned.body().origins()),
                planned.parameterTypes(),
                planned.relations(),
                planned.cacheable());
    }

    private static void warnOfGrowth(CatalogEntry entry, Execution execution) {
        Plan plan = ((Body.Computed) entry.body()).plan();
        for (String operator :
                Explain.unboundedState(plan, id -> execution.names().entry(id).relation())) {
            execution
                    .session()
                    .notice(Notice.of("the state of " + entry.describe() + " can grow without bound in \"" + operator
                            + "\"; EXPLAIN shows what a watermark, a now() filter or state_ttl would have to free"));
        }
    }

    /**
     * Returns once the relation is durable and holds all that its topics held when this began.
     *
     * @param history chooses what of each input's contents to fill from
     */
    public static void create(
            CatalogEntry entry, @Nullable SinkState sink, UnaryOperator<Contents> history, Execution execution) {
        fill(entry, sink, history, execution);
        execution.edit(catalog -> catalog.revealing(entry.id()));
    }

    /** As {@link #create}, but leaves the relation hidden. */
    static void fill(
            CatalogEntry entry, @Nullable SinkState sink, UnaryOperator<Contents> history, Execution execution) {
        CatalogState planned = execution.catalog();
        outdatedInput(entry, planned, execution.moment().catalog()).ifPresent(input -> {
            throw SqlException.unsupported(
                            "a materialized view or sink over uncommitted changes to " + input.describe())
                    .withHint("Commit them first.");
        });
        EpochLoop loop = execution.services().loop();
        Set<Long> roots = execution.catalog().roots(entry.inputs());
        warnOfGrowth(entry, execution);
        if (entry.inputs().stream()
                .anyMatch(
                        id -> !execution.catalog().get(id).body().watermarked().isEmpty())) {
            // What the topics hold by now is history, and only in the fill is it safe from being late.
            Flush.sources(roots, Flush.NO_LIMIT, execution);
        }
        execution.releaseMoment();
        try (Backfill backfill = new Backfill(
                entry,
                sink,
                letters -> {
                    try (Moment known = loop.moments().acquire()) {
                        execution.reportDeadLetters(letters, known);
                    }
                },
                execution.session()::check,
                execution.services().resources())) {
            try {
                try (Moment start = loop.betweenEpochs((pipeline, last) -> {
                    outdatedInput(entry, planned, last.catalog()).ifPresent(input -> {
                        throw CatalogState.alteredConcurrently(input);
                    });
                    backfill.subscribe(pipeline, last.stamp());
                    return last.retain();
                })) {
                    backfill.fill(start.stamp(), id -> history.apply(start.contents(id)));
                }
                backfill.catchUp();
                execution.createHidden(entry, backfill);
            } finally {
                if (!backfill.isAttached()) {
                    loop.betweenEpochs((pipeline, last) -> {
                        backfill.unsubscribe(pipeline);
                        return backfill;
                    });
                }
            }
        }
        Flush.sources(roots, Flush.NO_LIMIT, execution);
        Flush.warnOfPaused(roots, execution);
    }

    /** An input that, as it is {@code running}, does not keep the promises that the entry was planned with. */
    private static Optional<CatalogEntry> outdatedInput(
            CatalogEntry entry, CatalogState planned, CatalogState running) {
        for (PlanNode node : ((Body.Computed) entry.body()).plan().nodes()) {
            if (node instanceof Scan scan) {
                CatalogEntry promised = planned.get(scan.relation());
                CatalogEntry actual = running.get(scan.relation());
                boolean replaced = promised.storage() != actual.storage();
                if (!actual.serves(scan)
                        || (replaced && (promised.body().appendOnly() || !Replacement.keepsKey(promised, actual)))) {
                    return Optional.of(actual);
                }
            }
        }
        return Optional.empty();
    }
}
