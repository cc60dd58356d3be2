package io.frazil.sql.algebra.node;

import io.frazil.core.plan.Join.Kind;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/** A join whose right input is evaluated anew for each left row: a lateral join, or a subquery taken out of its place. */
public final class DependentJoinNode extends BiRel {
    private final Kind kind;
    private final List<RexNode> outer;
    private final List<Integer> positions;
    private final RexNode guard;

    /**
     * @param outer the only outer references in {@code right}
     * @param positions the left column that gives each of them its value
     * @param guard a condition on the left row. Where it is not true, the right input is empty and raises no error
     */
    public DependentJoinNode(
            Kind kind, RelNode left, RelNode right, List<RexNode> outer, List<Integer> positions, RexNode guard) {
        super(left.getCluster(), left.getTraitSet(), left, right);
        this.kind = kind;
        this.outer = outer;
        this.positions = positions;
        this.guard = guard;
        this.rowType = JoinNode.rowType(kind, left, right);
    }

    public Kind kind() {
        return kind;
    }

    public List<RexNode> outer() {
        return outer;
    }

    public List<Integer> positions() {
        return positions;
    }

    public RexNode guard() {
        return guard;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new DependentJoinNode(kind, inputs.get(0), inputs.get(1), outer, positions, guard);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("kind", kind)
                .item("outer", outer)
                .item("positions", positions)
                .item("guard", guard);
    }
}
