package io.frazil.sql.algebra.node;

import io.frazil.sql.algebra.OpaqueType;
import io.frazil.sql.algebra.StoredRelation;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** Some columns of a stored relation. */
public final class ScanNode extends AbstractRelNode {
    private final StoredRelation relation;
    private final List<Integer> columns;

    public ScanNode(RelOptCluster cluster, StoredRelation relation, List<Integer> columns) {
        super(cluster, cluster.traitSet());
        this.relation = relation;
        this.columns = List.copyOf(columns);
        this.rowType =
                OpaqueType.row(columns.stream().map(relation.types()::get).toList());
    }

    public StoredRelation relation() {
        return relation;
    }

    public List<Integer> columns() {
        return columns;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("relation", relation.id())
                .item("columns", columns)
                .itemIf("past", relation.past(), relation.past() != null);
    }
}
