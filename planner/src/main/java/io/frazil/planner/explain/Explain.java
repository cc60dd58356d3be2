package io.frazil.planner.explain;

import io.frazil.core.distribution.Distribution;
import io.frazil.core.distribution.Route;
import io.frazil.core.distribution.Step;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.functions.library.Library;
import io.frazil.planner.eventtime.StateGrowth;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Shows a plan as lines of text: one for each operator, with its inputs indented under it. */
public final class Explain {
    private static final String INDENT = "  ";
    private static final String SPLIT = "Exchange: to any worker";

    private final ColumnNames names;
    private final OperatorText operators;
    private final @Nullable StateText states;
    private final Map<PlanNode, Integer> uses = new HashMap<>();
    private final Map<PlanNode, Integer> labels = new HashMap<>();
    private final List<String> lines = new ArrayList<>();
    private final @Nullable Actuals actuals;
    private final StateGrowth growth;
    private final List<String> unbounded = new ArrayList<>();

    private Explain(Plan plan, LongFunction<Relation> relations, boolean withState, @Nullable Actuals actuals) {
        this.actuals = actuals;
        this.names = new ColumnNames(relations, plan.zone());
        this.operators = new OperatorText(names, relations);
        this.states = withState ? new StateText(names) : null;
        this.growth = new StateGrowth(id -> relations.apply(id).appendOnly());
        count(plan.root());
        add(
                withState
                        ? Distribution.amongWorkers(plan, Library.registry()::canPreAggregate)
                        : Distribution.onOneWorker(plan),
                "");
        if (withState) {
            String key = plan.key().isEmpty() ? "at most one row" : "key: " + names.list(plan.root(), plan.key());
            lines.add("Result: " + (plan.appendOnly() ? "append-only" : "updating") + (plan.keyed() ? "; " + key : ""));
        }
    }

    /** An ad-hoc plan. {@code relations} finds each relation that it scans. */
    public static List<String> query(Plan plan, LongFunction<Relation> relations, @Nullable Actuals actuals) {
        return new Explain(plan, relations, false, actuals).lines;
    }

    /** The plan of a view or sink, with the state that each operator keeps and the exchanges between workers. */
    public static List<String> view(Plan plan, LongFunction<Relation> relations) {
        return view(plan, relations, null);
    }

    public static List<String> view(Plan plan, LongFunction<Relation> relations, @Nullable Actuals actuals) {
        return new Explain(plan, relations, true, actuals).lines;
    }

    /** The operators of a view or sink whose state grows without bound, each as {@link #view} shows it. */
    public static List<String> unboundedState(Plan plan, LongFunction<Relation> relations) {
        return new Explain(plan, relations, true, null).unbounded;
    }

    private void count(PlanNode node) {
        if (uses.merge(node, 1, Integer::sum) == 1) {
            node.inputs().forEach(this::count);
        }
    }

    private void add(Route route, String indent) {
        String inner = indent;
        for (String line : exchanges(route)) {
            lines.add(inner + line);
            inner += INDENT;
        }
        add(route.source(), inner);
    }

    private List<String> exchanges(Route route) {
        List<String> steps = new ArrayList<>();
        switch (route.delivery()) {
            case DIRECT -> {}
            case SPLIT -> steps.add(SPLIT);
            case BY_KEY -> steps.add("Exchange: by " + names.list(route.source().node(), route.keys()));
            case GATHER -> steps.add("Exchange: to one worker");
        }
        if (route.preAggregated()) {
            steps.add("Pre-aggregate");
        }
        if (route.splitsFirst()) {
            steps.add(SPLIT);
        }
        return steps;
    }

    private void add(Step step, String indent) {
        PlanNode node = step.node();
        Integer label = labels.get(node);
        if (label != null) {
            lines.add(indent + "Same as #" + label);
            return;
        }
        String line = indent + operators.of(node);
        if (uses.getOrDefault(node, 1) > 1 && !node.inputs().isEmpty()) {
            labels.put(node, labels.size() + 1);
            line += "  #" + labels.size();
        }
        if (actuals != null) {
            line += "  " + actuals.of(node);
        }
        String state = states == null ? "" : states.of(node);
        if (!state.isEmpty() && growth.isUnbounded(node)) {
            state += "; never freed";
            unbounded.add(operators.of(node));
        }
        lines.add(state.isEmpty() ? line : line + "  [state: " + state + "]");
        step.inputs().forEach(input -> add(input, indent + INDENT));
    }
}
