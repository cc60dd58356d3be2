package io.frazil.sql.algebra.node;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/**
 * An input that several operators read. Every pass rewrites it once, alike for all of them, so that it reaches the plan
 * as equal subtrees, which are computed once.
 */
public final class SharedNode extends SingleRel {
    public SharedNode(RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new SharedNode(sole(inputs));
    }
}
