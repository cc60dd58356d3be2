package io.frazil.planner.explain;
import io.frazil.planner.eventtime.StateGrowth;

import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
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

    private final OperatorText operators;
    private final @Nullable StateText states;
    private final Map<PlanNode, Integer> uses = new HashMap<>();
    private final Map<PlanNode, Integer> labels = new HashMap<>();
    private final List<String> lines = new ArrayList<>();
private final StateGrowth growth;
private final List<String> unbounded = new ArrayList<>();

    private Explain(Plan plan, LongFunction<Relation> relations, boolean withState) {
        ColumnNames names = new ColumnNames(relations, plan.zone());
        this.operators = new OperatorText(names, relations);
        this.states = withState ? new StateText(names) : null;
        this.growth = new StateGrowth(id -> relations.apply(id).appendOnly());
count(plan.root());
        add(plan.root(), "");
        if (withState) {
            String key = plan.key().isEmpty() ? "at most one row" : "key: " + names.list(plan.root(), plan.key());
            lines.add("Result: " + (plan.appendOnly() ? "append-only" : "updating") + (plan.keyed() ? "; " + key : ""));
        }
    }

    /** An ad-hoc plan. {@code relations} finds each relation that it scans. */
    public static List<String> query(Plan plan, LongFunction<Relation> relations) {
        return new Explain(plan, relations, false).lines;
    }

    /** The plan of a view or sink, with the state that each operator keeps. */
    public static List<String> view(Plan plan, LongFunction<Relation> relations) {
        return new Explain(plan, relations, true).lines;
    }

    /** The operators of a view or sink whose state grows without bound, each as {@link #view} shows it. */
public static List<String> unboundedState(Plan plan, LongFunction<Relation> relations) { return new Explain(plan, relations, true).unbounded; }

private void count(PlanNode node) {
        if (uses.merge(node, 1, Integer::sum) == 1) {
            node.inputs().forEach(this::count);
        }
    }

    private void add(PlanNode node, String indent) {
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
        String state = states == null ? "" : states.of(node);
        if (!state.isEmpty() && growth.isUnbounded(node)) { state += "; never freed"; unbounded.add(operators.of(node)); }
lines.add(state.isEmpty() ? line : line + "  [state: " + state + "]");
        node.inputs().forEach(input -> add(input, indent + INDENT));
    }
}
