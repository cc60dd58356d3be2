package io.frazil.sql.algebra.node;

import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.OpaqueType;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** The rows of the previous round of a {@link RecursionNode}. */
public final class WorkTableNode extends AbstractRelNode {
    private final int recursion;

    public WorkTableNode(RelOptCluster cluster, int recursion, List<SqlType> types) {
        super(cluster, cluster.traitSet());
        this.recursion = recursion;
        this.rowType = OpaqueType.row(types);
    }

    public int recursion() {
        return recursion;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("recursion", recursion);
    }
}
