package io.frazil.planner.eventtime;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Watermark;
import io.frazil.core.plan.Window;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.node.Nodes;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes one view's plan use the watermarks of its inputs, and do what its statement asks about time. */
public final class EventTimePlanning {
    /** What a plan needs to know of a relation that it scans. */
    public record Input(List<SqlType> types, Set<Integer> watermarked, boolean appendOnly) {}

    private final LongFunction<Input> relations;
    private final Optional<Duration> stateTtl;
    private final Predicate<Aggregate> canMerge;
    private final boolean showsOpenWindows;
    private final OperatorTiming operators;
    private final IdentityHashMap<PlanNode, Timed> done = new IdentityHashMap<>();
    private boolean forgets;

    private EventTimePlanning(
            ZoneId zone,
            LongFunction<Input> relations,
            Optional<Duration> stateTtl,
            Predicate<Aggregate> canMerge,
            boolean showsOpenWindows) {
        this.canMerge = canMerge;
        this.showsOpenWindows = showsOpenWindows;
        this.relations = relations;
        this.stateTtl = stateTtl;
        operators = new OperatorTiming(zone);
    }

    /**
     * Refuses {@code emitOnWindowClose} if no watermark reaches the result.
     *
     * @param canMerge whether the calls of an aggregate keep nothing but accumulators that can be merged
     */
    public static Plan apply(
            Plan plan,
            LongFunction<Input> relations,
            boolean emitOnWindowClose,
            Optional<Duration> stateTtl,
            Predicate<Aggregate> canMerge) {
        EventTimePlanning planning = new EventTimePlanning(
                plan.zone(), relations, stateTtl, canMerge, !emitOnWindowClose || looksUpWindows(plan));
        Timed result = emitOnWindowClose
                ? planning.held(plan.root()).orElseThrow(() -> noWatermark(plan, relations))
                : planning.timed(plan.root());
        Map<Integer, Watermark> watermarks = new TreeMap<>();
        for (int column = 0; column < result.columns().size(); column++) {
            Watermark watermark = result.column(column).watermark();
            if (watermark != null) {
                watermarks.put(column, watermark);
            }
        }
        // A key that has been forgotten can be given again, beside its old row.
        boolean keyed = plan.keyed() && !planning.forgets;
        return new Plan(
                result.node(),
                plan.zone(),
                keyed,
                keyed ? plan.key() : List.of(),
                plan.appendOnly() || emitOnWindowClose,
                watermarks);
    }

    private Timed timed(PlanNode node) {
        Timed timed = done.get(node);
        if (timed == null) {
            PlanNode chosen = node instanceof Aggregate aggregate && stateTtl.isEmpty()
                    ? summarized(aggregate).orElse(node)
                    : node;
            List<Timed> inputs = new ArrayList<>();
            chosen.inputs().forEach(input -> inputs.add(timed(input)));
            timed = node instanceof Scan scan ? scanned(scan) : withTtl(operators.of(chosen, inputs), inputs);
            done.put(node, timed);
        }
        return timed;
    }

    private Optional<PlanNode> summarized(Aggregate aggregate) {
        return SessionSummaries.of(aggregate, this::timed, canMerge)
                .or(() -> showsOpenWindows ? Optional.empty() : PaneSummaries.of(aggregate, this::timed, canMerge));
    }

    /** A lookup join takes its right side as it is at the time, and keeps what it saw. */
    private static boolean looksUpWindows(Plan plan) {
        return plan.nodes().stream()
                .filter(Lookup.class::isInstance)
                .anyMatch(lookup -> hasWindows(lookup.inputs().get(1)));
    }

    private static boolean hasWindows(PlanNode node) {
        return node instanceof Hop || node.inputs().stream().anyMatch(EventTimePlanning::hasWindows);
    }

    private Timed scanned(Scan scan) {
        Input relation = relations.apply(scan.relation());
        List<Timing> columns = scan.columns().stream()
                .map(column -> Timing.of(
                        relation.watermarked().contains(column)
                                ? new Watermark.Scanned(scan.relation(), column)
                                : null))
                .toList();
        return new Timed(scan, columns, relation.appendOnly());
    }

    private Timed withTtl(Timed timed, List<Timed> inputs) {
        if (stateTtl.isEmpty()) {
            return timed;
        }
        PlanNode node = IdleState.apply(timed.node(), inputs, TimeUnit.MICROSECONDS.convert(stateTtl.get()));
        forgets |= node instanceof Forgetting;
        return new Timed(node, timed.columns(), timed.appendOnly());
    }

    /**
     * Holds rows back as soon as the last operator with state has made them. So the time need not be selected, and what
     * is computed from a result, such as a ratio, sees only its final value.
     */
    private Optional<Timed> held(PlanNode node) {
        if (OperatorTiming.keepsNoState(node)) {
            Supplier<Optional<Timed>> here = () -> hold(timed(node));
            Supplier<Optional<Timed>> below =
                    () -> held(node.inputs().get(0)).map(input -> operators.of(node, List.of(input)));
            // Without state, as few rows as possible wait.
            return isRowByRow(node) ? here.get().or(below) : below.get().or(here);
        }
        if (timed(node).node() instanceof Project project && project.input() instanceof Panes) {
            return Optional.of(timed(node));
        }
        Optional<Timed> held = hold(timed(node));
        if (held.isEmpty() && node instanceof Scan scan) {
            return heldByUnreadTime(scan);
        }
        if (held.isEmpty() && node instanceof Window window) {
            List<Expression> own = Columns.of(window);
            return GroupTiming.withLastTimeSeen(window, timed(window.input()))
                    .flatMap(EventTimePlanning::hold)
                    .map(wider -> operators.of(new Project(wider.node(), own), List.of(wider)));
        }
        return held;
    }

    private Optional<Timed> heldByUnreadTime(Scan scan) {
        Input relation = relations.apply(scan.relation());
        List<Integer> columns = Stream.concat(scan.columns().stream(), relation.watermarked().stream())
                .sorted()
                .toList();
        Scan wider = new Scan(
                scan.relation(),
                columns,
                columns.stream().map(relation.types()::get).toList());
        List<Expression> own = scan.columns().stream()
                .<Expression>map(column -> new Expression.Input(
                        columns.indexOf(column), relation.types().get(column)))
                .toList();
        return hold(scanned(wider)).map(held -> operators.of(new Project(held.node(), own), List.of(held)));
    }

    private static Optional<Timed> hold(Timed input) {
        return input.timeAmong(Nodes.range(0, input.columns().size())).map(column -> {
            Watermark watermark = input.gate(0, column).watermark();
            return new Timed(new Hold(input.node(), column, watermark), input.boundedBy(column, watermark), true);
        });
    }

    private static boolean isRowByRow(PlanNode node) {
        return node.inputs().isEmpty()
                || (OperatorTiming.keepsNoState(node)
                        && isRowByRow(node.inputs().get(0)));
    }

    private static SqlException noWatermark(Plan plan, LongFunction<Input> relations) {
        boolean declared = plan.relations().stream()
                .anyMatch(id -> !relations.apply(id).watermarked().isEmpty());
        return new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "EMIT ON WINDOW CLOSE needs a watermark, and none reaches the result")
                .withHint(
                        declared
                                ? "Group or partition by the column that has the watermark, or by"
                                        + " window_end. A watermark does not pass a now() filter, or a join that does not"
                                        + " bound the times of its sides."
                                : "Declare one on the source or append-only table, as in WATERMARK FOR event_time AS"
                                        + " event_time - INTERVAL '5 seconds'.");
    }
}
