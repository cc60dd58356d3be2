package io.frazil.engine.statement.relation;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.Naming;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.HeadStart;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.engine.session.Execution;
import io.frazil.functions.Retraction;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * CREATE OR REPLACE MATERIALIZED VIEW, over a view that exists. The new view is filled as a hidden relation of its own,
 * and takes over the identifier of the old one when the transaction commits.
 *
 * <p>Dependants keep their plans and their state, so the new view must keep every promise that they were planned with. The
 * exception is a materialized view that relies on a key or on append-only input, which is first replaced by a plan that does not.
 */
final class Replacement {
    private final CatalogEntry old;
    private final CatalogEntry successor;
    private final Execution execution;

    /** The storage of each dependant that this statement has planned again. */
    private final Set<Long> replanned;

    Replacement(CatalogEntry old, CatalogEntry successor, Execution execution) {
        this(old, successor, new HashSet<>(), execution);
    }

    private Replacement(CatalogEntry old, CatalogEntry successor, Set<Long> replanned, Execution execution) {
        if (old.kind() != Relation.Kind.MATERIALIZED_VIEW) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + old.name() + "\" is not a materialized view");
        }
        this.old = old;
        this.successor = successor;
        this.replanned = replanned;
        this.execution = execution;
    }

    void run() {
        if (!keepsKey(old, successor)) {
            replan(execution.catalog().all().stream()
                    .filter(entry -> entry.inputs().contains(old.id()))
                    .toList());
        } else if (losesAppendOnly(old)) {
            replan(relyingOnAppendOnly(execution.catalog()));
        }
        checkDependants(execution.catalog());
        Filling.fill(successor, null, UnaryOperator.identity(), execution);
        execution.moment().contents(successor.id()).error().ifPresent(error -> {
            throw execution
                    .authority()
                    .shown(error, successor.id())
                    .withHint("The " + old.describe()
                            + " is as it was. With on_error = 'skip' the new one would leave out such rows.");
        });
        computeDifference();
        if (!relyingOnAppendOnly(execution.catalog()).isEmpty()
                && execution
                        .services()
                        .loop()
                        .betweenEpochs((pipeline, last) -> pipeline.switchRetracts(old.id(), successor.id()))) {
            replan(relyingOnAppendOnly(execution.catalog()));
        }
        execution.edit(catalog -> {
            checkDependants(catalog);
            CatalogEntry filled = catalog.get(successor.id());
            return catalog.without(Set.of(filled.id())).with(filled.inPlaceOf(catalog.get(old.id())));
        });
        execution.transaction().require(this::checkRetractsNothing);
    }

    private void replan(List<CatalogEntry> dependants) {
        for (CatalogEntry found : dependants) {
            // Replacing an earlier one may have replaced this one too.
            CatalogEntry dependant = execution.catalog().get(found.id());
            if (!replanned.contains(dependant.storage())) {
                Replanning.successorOf(dependant, execution).ifPresent(next -> {
                    new Replacement(dependant, next, replanned, execution).run();
                    replanned.add(next.storage());
                });
            }
        }
    }

    private List<CatalogEntry> relyingOnAppendOnly(CatalogState catalog) {
        return catalog.all().stream()
                .filter(entry -> old.body().appendOnly() && entry.inputs().contains(old.id()) && needsAppendOnly(entry))
                .toList();
    }

    private boolean losesAppendOnly(CatalogEntry current) {
        return current.body().appendOnly() && !successor.body().appendOnly();
    }

    private void computeDifference() {
        record Begun(HeadStart difference, Moment moment) {}

        EpochLoop loop = execution.services().loop();
        execution.releaseMoment();
        loop.betweenEpochs((pipeline, last) -> pipeline.startDifference(old.id(), successor.id())
                        .map(difference -> new Begun(difference, last.retain())))
                .ifPresent(begun -> {
                    try (Moment moment = begun.moment()) {
                        begun.difference()
                                .compute(
                                        moment.contents(old.id()),
                                        moment.contents(successor.id()),
                                        execution.session()::check);
                    }
                });
    }

    private void checkDependants(CatalogState catalog) {
        CatalogEntry current = catalog.get(old.id());
        List<CatalogEntry> downstream = new ArrayList<>(catalog.dependants(Set.of(old.id())));
        downstream.add(current);
        if (downstream.stream().anyMatch(entry -> successor.dependencies().contains(entry.id()))) {
            throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, old.describe() + " would depend on itself");
        }
        List<String> broken = new ArrayList<>();
        for (CatalogEntry dependant : catalog.all()) {
            brokenPromise(current, dependant).ifPresent(promise -> broken.add(dependant.describe() + " " + promise));
        }
        refuseIfAny(broken);
    }

    private Optional<String> brokenPromise(CatalogEntry current, CatalogEntry dependant) {
        Optional<String> column = columnsUsed(dependant)
                .filter(index -> index < current.layout().columns().size() && !keepsColumn(current, index))
                .mapToObj(index -> current.layout().columns().get(index))
                .map(lost -> "needs column " + lost.name() + " of type " + lost.type() + " in its place")
                .findFirst();
        if (column.isPresent()
                || dependant.kind() == Relation.Kind.INDEX
                || !dependant.inputs().contains(old.id())) {
            return column;
        }
        if (!keepsKey(current, successor) && !replanned.contains(dependant.storage())) {
            return Optional.of(current.layout().key().stream()
                    .map(index -> current.layout().columns().get(index).name())
                    .collect(joining(", ", "was planned with one row for each (", ")")));
        }
        if (usesWatermarks(dependant)
                && columnsUsed(dependant)
                        .anyMatch(index -> current.body().watermarked().contains(index)
                                && !successor.body().watermarked().contains(index))) {
            return Optional.of("needs its watermark");
        }
        return losesAppendOnly(current) && needsAppendOnly(dependant)
                ? Optional.of("needs it to be append-only")
                : Optional.empty();
    }

    /** Whether the rows of {@code now} are distinct in the key of {@code before}. */
    static boolean keepsKey(CatalogEntry before, CatalogEntry now) {
        List<Integer> key = before.layout().key();
        boolean keyed = now.body() instanceof Body.Computed computed
                ? computed.plan().keyed()
                : !now.layout().key().isEmpty();
        return key.isEmpty() || (keyed && key.containsAll(now.layout().key()));
    }

    private IntStream columnsUsed(CatalogEntry dependant) {
        if (dependant.body() instanceof Body.Computed computed) {
            return computed.plan().nodes().stream()
                    .flatMap(node ->
                            node instanceof Scan scan && scan.relation() == old.id() ? scan.columns().stream() : null)
                    .mapToInt(Integer::intValue);
        }
        Naming known = dependant.dependencies().contains(old.id())
                ? dependant.namings().get(old.id())
                : null;
        return IntStream.range(0, known == null ? 0 : known.columns().size());
    }

    private boolean keepsColumn(CatalogEntry current, int index) {
        List<ColumnDefinition> columns = successor.layout().columns();
        return index < columns.size()
                && columns.get(index)
                        .field()
                        .equals(current.layout().columns().get(index).field());
    }

    /** Even two append-only queries differ by rows that go, unless the new one has all the rows of the old. */
    private void checkRetractsNothing(Pipeline pipeline, CatalogState edited) {
        List<String> relying = relyingOnAppendOnly(edited).stream()
                .map(entry ->
                        entry.describe() + " cannot take back rows, and the new query lacks some that the old one gave")
                .toList();
        if (!relying.isEmpty() && pipeline.switchRetracts(old.id(), successor.id())) {
            refuseIfAny(relying);
        }
    }

    private static boolean usesWatermarks(CatalogEntry dependant) {
        Plan plan = ((Body.Computed) dependant.body()).plan();
        return !plan.watermarks().isEmpty()
                || plan.nodes().stream().anyMatch(node -> node instanceof Closing || node instanceof Hold);
    }

    private boolean needsAppendOnly(CatalogEntry dependant) {
        if (!(dependant.body() instanceof Body.Computed computed) || replanned.contains(dependant.storage())) {
            return false;
        }
        Plan plan = computed.plan();
        // What is held until its window closes stays append-only whatever comes in.
        boolean held = plan.nodes().stream().anyMatch(Hold.class::isInstance);
        return (plan.appendOnly() && !held) || !plan.nodes().stream().allMatch(this::takesRetractions);
    }

    /** It errs towards no, for any operator that is not listed. */
    private boolean takesRetractions(PlanNode node) {
        if (node instanceof Closing closing) {
            return takesRetractions(closing.operator());
        }
        if (node instanceof Join join) {
            return !join.packsLeft() && !join.packsRight();
        }
        if (node instanceof Aggregate aggregate) {
            return !aggregate.appendOnly()
                    || (!aggregate.calls().isEmpty()
                            && aggregate.calls().stream().allMatch(this::isInvertible));
        }
        return (node instanceof TopN top && !top.appendOnly())
                || (node instanceof TemporalFilter filter && !filter.appendOnly())
                || Stream.of(
                                Scan.class,
                                Values.class,
                                Project.class,
                                Filter.class,
                                Expand.class,
                                UnionAll.class,
                                Hop.class,
                                Hold.class,
                                Sessions.class,
                                SetOperation.class,
                                io.frazil.core.plan.Window.class)
                        .anyMatch(kind -> kind.isInstance(node));
    }

    private boolean isInvertible(AggregateCall call) {
        return !call.distinct()
                && call.order().isEmpty()
                && execution.services().functions().function(call.function()).retraction() == Retraction.INVERTIBLE;
    }

    private void refuseIfAny(List<String> broken) {
        if (!broken.isEmpty()) {
            throw new SqlException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot replace " + old.describe() + " because other objects would break")
                    .withDetail(String.join("\n", broken))
                    .withHint("Replace or drop those first. New columns can go at the end.");
        }
    }
}
