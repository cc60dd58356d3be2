package io.frazil.sql.algebra.node;

import io.frazil.core.plan.AggregateCall;
import io.frazil.sql.algebra.OpaqueType;
import io.frazil.sql.algebra.Scalars;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.util.ImmutableBitSet;

/** One row for each group: its keys, then its aggregates. Without keys it always gives one row. */
public final class AggregateNode extends SingleRel {
    private final List<Integer> keys;
    private final List<AggregateCall> calls;

    public AggregateNode(RelNode input, List<Integer> keys, List<AggregateCall> calls) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.keys = List.copyOf(keys);
        this.calls = List.copyOf(calls);
        this.rowType = OpaqueType.row(Nodes.concat(
                Scalars.typesOf(Nodes.columns(input, keys)),
                calls.stream().map(AggregateCall::type).toList()));
    }

    public List<Integer> keys() {
        return keys;
    }

    public List<AggregateCall> calls() {
        return calls;
    }

    /** The input columns that it reads. */
    public ImmutableBitSet usedColumns() {
        return Nodes.visited(target -> over(input, target));
    }

    /** The same over an input in which each column has moved to its {@code target}. */
    public AggregateNode over(RelNode newInput, IntUnaryOperator target) {
        List<AggregateCall> moved =
                calls.stream().map(call -> call.moved(target)).toList();
        return new AggregateNode(newInput, Nodes.move(keys, target), moved);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new AggregateNode(sole(inputs), keys, calls);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("keys", keys).item("calls", calls);
    }
}
