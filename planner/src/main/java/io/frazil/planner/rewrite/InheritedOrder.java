package io.frazil.planner.rewrite;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.WindowCall;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.WindowNode;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.jspecify.annotations.Nullable;

/**
 * Hands the order of a sorted subquery to the operator above it whose result depends on the order of its input, such as
 * {@code string_agg}, {@code row_number() OVER ()} or LIMIT. Operators that take changes see no order of arrival.
 */
public final class InheritedOrder {
    private static final Set<Retraction> ORDER_SENSITIVE =
            Set.of(Retraction.FIRST, Retraction.LAST, Retraction.RECOMPUTED);
    private static final Set<String> COUNT_PEERS = Set.of("rank", "dense_rank", "percent_rank", "cume_dist");

    /** A relation's rows, unsorted where possible, with columns added to them that hold the order they had. */
    private record Sorted(RelNode node, List<SortKey> order) {}

    private final FunctionRegistry functions;

    private InheritedOrder(FunctionRegistry functions) {
        this.functions = functions;
    }

    public static RelNode apply(RelNode root, FunctionRegistry functions) {
        return Trees.bottomUp(root, new InheritedOrder(functions)::inherit);
    }

    private RelNode inherit(RelNode node) {
        Sorted input = takesOrder(node) ? sorted(node.getInput(0)) : null;
        if (input == null) {
            return node;
        }
        if (node instanceof AggregateNode aggregate) {
            List<AggregateCall> calls = aggregate.calls().stream()
                    .map(call -> ordered(call, input.order()))
                    .toList();
            return new AggregateNode(input.node(), aggregate.keys(), calls);
        }
        RelNode ordered;
        if (node instanceof WindowNode window) {
            List<WindowCall> calls =
                    window.calls().stream().map(InheritedOrder::overAllPeers).toList();
            ordered = new WindowNode(input.node(), window.partition(), input.order(), calls);
        } else if (node instanceof TopNNode top) {
            ordered = new TopNNode(input.node(), top.partition(), Nodes.concat(top.order(), input.order()), top.cut());
        } else {
            SortNode sort = (SortNode) node;
            ordered = new SortNode(
                    input.node(), Nodes.concat(sort.order(), input.order()), sort.offset(), sort.limit(), false);
        }
        List<Integer> original = Nodes.concat(
                Nodes.range(0, Nodes.width(node.getInput(0))),
                Nodes.range(Nodes.width(input.node()), Nodes.width(ordered)));
        return Nodes.project(ordered, Nodes.columns(ordered, original));
    }

    private boolean takesOrder(RelNode node) {
        if (node instanceof WindowNode window) {
            return window.order().isEmpty()
                    && window.calls().stream()
                            .noneMatch(call -> COUNT_PEERS.contains(
                                    functions.function(call.function()).name()));
        }
        return node instanceof AggregateNode
                || (node instanceof TopNNode top && top.cut().ranking() == TopN.Ranking.ROW_NUMBER)
                || (node instanceof SortNode sort && !sort.withTies());
    }

    private AggregateCall ordered(AggregateCall call, List<SortKey> order) {
        if (!call.order().isEmpty()
                || call.distinct()
                || !ORDER_SENSITIVE.contains(functions.function(call.function()).retraction())) {
            return call;
        }
        return new AggregateCall(call.function(), call.arguments(), false, call.filter(), order, call.type());
    }

    /** In a window without an order all rows are peers, so a RANGE frame is the whole partition. */
    private static WindowCall overAllPeers(WindowCall call) {
        if (call.frame().unit() == WindowCall.Unit.ROWS) {
            return call;
        }
        WindowCall.Edge end = new WindowCall.Unbounded();
        WindowCall.Frame frame = new WindowCall.Frame(WindowCall.Unit.RANGE, end, end);
        return new WindowCall(call.function(), call.arguments(), call.filter(), frame, call.type());
    }

    private static @Nullable Sorted sorted(RelNode node) {
        if (node instanceof SortNode sort && !sort.order().isEmpty()) {
            return new Sorted(sort.cuts() ? sort : sort.getInput(), sort.order());
        }
        if (!(node instanceof LogicalProject) && !(node instanceof LogicalFilter)) {
            return null;
        }
        Sorted below = sorted(node.getInput(0));
        if (below == null) {
            return null;
        }
        if (node instanceof LogicalFilter filter) {
            return new Sorted(Nodes.filter(below.node(), filter.getCondition()), below.order());
        }
        List<Integer> keys = below.order().stream().map(SortKey::column).toList();
        return new Sorted(
                Nodes.project(below.node(), Nodes.concat(Trees.expressions(node), Nodes.columns(below.node(), keys))),
                Nodes.moveOrder(below.order(), column -> Nodes.width(node) + keys.indexOf(column)));
    }
}
