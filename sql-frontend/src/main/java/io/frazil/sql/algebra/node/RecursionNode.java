package io.frazil.sql.algebra.node;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** WITH RECURSIVE. The left input is the seed, and the right one the step. */
public final class RecursionNode extends BiRel {
    private final int recursion;
    private final boolean all;

    public RecursionNode(int recursion, RelNode seed, RelNode step, boolean all) {
        super(seed.getCluster(), seed.getTraitSet(), seed, step);
        this.recursion = recursion;
        this.all = all;
        this.rowType = seed.getRowType();
    }

    public int recursion() {
        return recursion;
    }

    public boolean all() {
        return all;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new RecursionNode(recursion, inputs.get(0), inputs.get(1), all);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("recursion", recursion).item("all", all);
    }
}
