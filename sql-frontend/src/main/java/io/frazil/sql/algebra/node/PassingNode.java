package io.frazil.sql.algebra.node;

import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.OpaqueType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** An operator that passes its input's columns on, and may append others. */
public abstract sealed class PassingNode extends SingleRel
        permits ExpandNode, SortNode, TemporalNode, TimeWindowNode, TopNNode, WindowNode {
    PassingNode(RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
    }

    /** The types of the appended columns. */
    public abstract List<SqlType> addedTypes();

    /** Whether it treats rows that differ in this input column apart, so that a filter on it can as well go first. */
    public abstract boolean separates(int column);

    /** The same over an input in which each column has moved to its {@code target}. */
    public abstract PassingNode over(RelNode newInput, IntUnaryOperator target);

    /** The same, done separately for each value of some input columns. */
    public abstract PassingNode separatelyFor(List<Integer> columns);

    /** The input columns that it reads. */
    public final ImmutableBitSet usedColumns() {
        return Nodes.visited(target -> over(input, target));
    }

    @Override
    protected final RelDataType deriveRowType() {
        return addedTypes().isEmpty()
                ? input.getRowType()
                : OpaqueType.row(Nodes.concat(Nodes.types(input), addedTypes()));
    }

    @Override
    public final RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return over(sole(inputs), IntUnaryOperator.identity());
    }
}
