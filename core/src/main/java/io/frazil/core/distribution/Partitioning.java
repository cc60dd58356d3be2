package io.frazil.core.distribution;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What each kind of node allows. One that is not named here has a single owner, which is always right. */
final class Partitioning {
    private Partitioning() {}

    /** Whether the operator treats each row by itself and remembers nothing, so that any worker may take any row. */
    static boolean isStateless(PlanNode node) {
        return node instanceof Project
                || node instanceof Filter
                || node instanceof Expand
                || node instanceof Hop
                || node instanceof UnionAll;
    }

    /** Whether a stateless operator is likely to cost more than copying its rows to another worker and back. */
    static boolean isCostly(PlanNode node) {
        return node instanceof Expand
                || (node instanceof Hop hop && hop.slide() < hop.size())
                || (node instanceof Filter filter && worksOnBytes(filter.condition()))
                || (node instanceof Project project
                        && project.expressions().stream().anyMatch(Partitioning::worksOnBytes));
    }

    /**
     * The columns of an input by which the operator partitions all state that outlasts an epoch, or none if it needs a
     * single owner. A lookup join of append-only rows has one so that they stay in order.
     */
    static List<Integer> keysOf(PlanNode node, int input) {
        if (node instanceof Aggregate aggregate) {
            return aggregate.keys();
        }
        if (node instanceof Join join) {
            return join.keys().stream()
                    .map(key -> input == 0 ? key.left() : key.right())
                    .toList();
        }
        if (node instanceof Lookup lookup && !lookup.appendOnly()) {
            return keysOf(lookup.join(), input);
        }
        if (node instanceof Closing || node instanceof Forgetting) {
            return keysOf(((PlanNode.Wrapper) node).operator(), input);
        }
        if (node instanceof TopN top) {
            return top.partition();
        }
        if (node instanceof Window window) {
            return window.partition();
        }
        if (node instanceof Sessions sessions) {
            return sessions.keys();
        }
        if (node instanceof Panes panes) {
            return panes.keys();
        }
        return node instanceof SetOperation ? firstColumns(node.types().size()) : List.of();
    }

    /** The columns of the output that hold the keys of the first input in every row, or none if there are no such. */
    static List<Integer> keysAfter(PlanNode node, List<Integer> keys) {
        PlanNode operator = node.unwrapped();
        if (operator instanceof Aggregate || operator instanceof Panes) {
            return firstColumns(keys.size());
        }
        if (operator instanceof Project project) {
            List<Integer> columns = new ArrayList<>();
            List<Integer> passed = project.expressions().stream()
                    .map(expression -> expression instanceof Expression.Input input ? input.index() : -1)
                    .toList();
            keys.forEach(key -> columns.add(passed.indexOf(key)));
            return columns.contains(-1) ? List.of() : columns;
        }
        boolean padsLeft =
                operator instanceof Join join && (join.kind() == Join.Kind.RIGHT || join.kind() == Join.Kind.FULL);
        return padsLeft || operator instanceof UnionAll ? List.of() : keys;
    }

    /** Whether the node gives too few rows for work on them to be worth spreading, whatever its input. */
    static boolean givesFewRows(PlanNode node) {
        return (node instanceof Aggregate aggregate && aggregate.keys().isEmpty())
                || (node instanceof TopN top && top.partition().isEmpty() && top.limit() != TopN.NO_LIMIT);
    }

    private static boolean worksOnBytes(Expression expression) {
        return (expression instanceof Expression.Call call
                        && !call.function().equals(Expression.Call.FIELD)
                        && (!call.type().isWord()
                                || call.operands().stream()
                                        .anyMatch(operand -> !operand.type().isWord())))
                || expression.operands().stream().anyMatch(Partitioning::worksOnBytes);
    }

    private static List<Integer> firstColumns(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
