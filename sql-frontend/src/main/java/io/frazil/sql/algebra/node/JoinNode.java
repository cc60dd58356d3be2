package io.frazil.sql.algebra.node;

import io.frazil.core.plan.Join.Kind;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.OpaqueType;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** A join of any of the plan's kinds but RIGHT, on a condition over the left and then right columns. */
public final class JoinNode extends BiRel {
    private final Kind kind;
    private final RexNode condition;

    public JoinNode(Kind kind, RelNode left, RelNode right, RexNode condition) {
        super(left.getCluster(), left.getTraitSet(), left, right);
        this.kind = kind;
        this.condition = condition;
        this.rowType = rowType(kind, left, right);
    }

    static RelDataType rowType(Kind kind, RelNode left, RelNode right) {
        if (kind.givesRight()) {
            return OpaqueType.row(Nodes.concat(Nodes.types(left), Nodes.types(right)));
        }
        return kind == Kind.MARK
                ? OpaqueType.row(Nodes.concat(Nodes.types(left), List.of(SqlType.BOOLEAN)))
                : left.getRowType();
    }

    public Kind kind() {
        return kind;
    }

    public RexNode condition() {
        return condition;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new JoinNode(kind, inputs.get(0), inputs.get(1), condition);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("kind", kind).item("condition", condition);
    }
}
