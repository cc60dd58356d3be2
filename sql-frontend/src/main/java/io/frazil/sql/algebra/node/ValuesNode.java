package io.frazil.sql.algebra.node;

import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.OpaqueType;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/** Rows of expressions that use no columns and no subqueries. */
public final class ValuesNode extends AbstractRelNode {
    private final List<List<RexNode>> rows;

    public ValuesNode(RelOptCluster cluster, List<List<RexNode>> rows, List<SqlType> types) {
        super(cluster, cluster.traitSet());
        this.rows = rows;
        this.rowType = OpaqueType.row(types);
    }

    public List<List<RexNode>> rows() {
        return rows;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("rows", rows);
    }
}
