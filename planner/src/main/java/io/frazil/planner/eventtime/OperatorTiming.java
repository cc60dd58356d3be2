package io.frazil.planner.eventtime;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Watermark;
import io.frazil.core.plan.Window;
import io.frazil.sql.algebra.node.Nodes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds one operator over inputs whose timings are known, and finds those of its own columns. */
final class OperatorTiming {
    private final ExpressionTiming expressions;

    OperatorTiming(ZoneId zone) {
        expressions = new ExpressionTiming(zone);
    }

    /** {@code node} is not a scan. */
    Timed of(PlanNode node, List<Timed> inputs) {
        if (inputs.isEmpty()) {
            return Timed.padded(node, List.of(), true);
        }
        if (node.unwrapped() instanceof Join join) {
            JoinTiming timing = new JoinTiming(join, inputs.get(0), inputs.get(1), expressions);
            return node instanceof Lookup lookup ? timing.lookup(lookup.appendOnly()) : timing.plain();
        }
        if (node instanceof UnionAll union) {
            return new Timed(
                    new UnionAll(inputs.stream().map(Timed::node).toList(), union.types()),
                    merged(inputs),
                    inputs.stream().allMatch(Timed::appendOnly));
        }
        if (node instanceof SetOperation operation) {
            PlanNode left = inputs.get(0).node();
            return new Timed(
                    new SetOperation(
                            operation.kind(),
                            operation.all(),
                            left,
                            inputs.get(1).node()),
                    merged(inputs),
                    false);
        }
        return keepsNoState(node) ? stateless(node, inputs.get(0)) : stateful(node, inputs.get(0));
    }

    /** Whether a node has one input, and works on each row alone. */
    static boolean keepsNoState(PlanNode node) {
        return node instanceof Project || node instanceof Filter || node instanceof Expand || node instanceof Hop;
    }

    private Timed stateless(PlanNode node, Timed input) {
        if (node instanceof Project project) {
            List<Timing> columns = project.expressions().stream()
                    .map(expression -> expressions.of(expression, input.columns()))
                    .toList();
            return new Timed(new Project(input.node(), project.expressions()), columns, input.appendOnly());
        }
        if (node instanceof Hop hop) {
            return hop(hop, input);
        }
        PlanNode rebuilt = node instanceof Expand expand
                ? new Expand(input.node(), expand.calls(), expand.ordinality(), expand.outer())
                : new Filter(input.node(), ((Filter) node).condition());
        return Timed.padded(rebuilt, input.columns(), input.appendOnly());
    }

    private static Timed stateful(PlanNode node, Timed input) {
        if (node instanceof Aggregate aggregate) {
            return GroupTiming.aggregate(aggregate, input);
        }
        if (node instanceof TopN top) {
            return GroupTiming.topN(top, input);
        }
        if (node instanceof Window window) {
            return GroupTiming.window(window, input);
        }
        if (node instanceof Sessions sessions) {
            return sessions(sessions, input);
        }
        if (node instanceof Panes panes) {
            return panes(panes, input);
        }
        TemporalFilter filter = (TemporalFilter) node;
        return new Timed(
                new TemporalFilter(input.node(), filter.bounds(), filter.appendOnly()), input.unbounded(), false);
    }

    /** The earliest window that can still get a row is the first that ends after the watermark. */
    private static Timed hop(Hop hop, Timed input) {
        Watermark time = input.column(hop.column()).watermark();
        Timing start = Timing.of(
                time == null
                        ? null
                        : new Watermark.Floored(
                                Timing.shift(time, hop.slide() - hop.size()), hop.slide(), hop.offset()));
        return new Timed(
                new Hop(input.node(), hop.column(), hop.slide(), hop.size(), hop.offset()),
                Nodes.concat(input.columns(), List.of(start, start.plus(hop.size(), 0))),
                input.appendOnly());
    }

    private static Timed panes(Panes panes, Timed input) {
        Timed windowed = hop(panes.windows(), input);
        int start = input.columns().size();
        // A group comes when its window closes, however old its other times are by then.
        List<Timing> columns = windowed.boundedBy(start, panes.watermark());
        return Timed.padded(
                new Panes((Hop) windowed.node(), panes.keys(), panes.calls(), panes.watermark()),
                Nodes.concat(panes.keys().stream().map(columns::get).toList(), columns.subList(start, start + 2)),
                true);
    }

    /** An open session may have begun at any time, but ends after the watermark. */
    private static Timed sessions(Sessions sessions, Timed input) {
        Watermark time = input.column(sessions.column()).watermark();
        Timing end = Timing.of(time == null ? null : Timing.shift(time, 1));
        return Timed.padded(
                new Sessions(
                        input.node(), sessions.column(), sessions.gap(), sessions.keys(), time, sessions.summary()),
                Nodes.concat(input.unbounded(), List.of(Timing.of(null), end)),
                false);
    }

    /** Columns stay tied if they are tied, at the same distance, in every input. */
    private static List<Timing> merged(List<Timed> inputs) {
        List<Timing> columns = new ArrayList<>();
        for (Timing first : inputs.get(0).columns()) {
            List<Object> origins = new ArrayList<>();
            List<@Nullable Watermark> watermarks = new ArrayList<>();
            long slack = 0;
            for (Timed input : inputs) {
                Timing each = input.column(columns.size());
                origins.add(List.of(each.origin(), each.offset() - first.offset()));
                watermarks.add(each.watermark());
                slack = Math.max(slack, each.slack());
            }
            columns.add(new Timing(origins, first.offset(), slack, Timing.least(watermarks)));
        }
        return columns;
    }
}
