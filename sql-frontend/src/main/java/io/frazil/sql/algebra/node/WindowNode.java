package io.frazil.sql.algebra.node;

import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** Window calls over one partitioning and order. The boundary of a RANGE frame is an input column. */
public final class WindowNode extends PassingNode {
    private final List<Integer> partition;
    private final List<SortKey> order;
    private final List<WindowCall> calls;

    public WindowNode(RelNode input, List<Integer> partition, List<SortKey> order, List<WindowCall> calls) {
        super(input);
        this.partition = partition.stream().distinct().toList();
        this.order = order;
        this.calls = List.copyOf(calls);
    }

    public List<Integer> partition() {
        return partition;
    }

    public List<SortKey> order() {
        return order;
    }

    public List<WindowCall> calls() {
        return calls;
    }

    @Override
    public List<SqlType> addedTypes() {
        return calls.stream().map(WindowCall::type).toList();
    }

    @Override
    public boolean separates(int column) {
        return partition.contains(column);
    }

    @Override
    public WindowNode over(RelNode newInput, IntUnaryOperator target) {
        List<WindowCall> moved = calls.stream()
                .map(call -> new WindowCall(
                        call.function(),
                        Nodes.move(call.arguments(), target),
                        Nodes.moveFilter(call.filter(), target),
                        new WindowCall.Frame(
                                call.frame().unit(),
                                move(call.frame().start(), target),
                                move(call.frame().end(), target)),
                        call.type()))
                .toList();
        return new WindowNode(newInput, Nodes.move(partition, target), Nodes.moveOrder(order, target), moved);
    }

    private static WindowCall.Edge move(WindowCall.Edge edge, IntUnaryOperator target) {
        return edge instanceof WindowCall.ValueOffset offset
                ? new WindowCall.ValueOffset(ExpandNode.move(offset.boundary(), target))
                : edge;
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return new WindowNode(input, Nodes.concat(columns, partition), order, calls);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("partition", partition)
                .item("order", order)
                .item("calls", calls);
    }
}
