package io.frazil.sql.algebra;

import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * A relation being built.
 *
 * @param node what the planner takes, once there are no outer references
 * @param columns an expression that stands for each column of {@code node}
 * @param outer the columns of enclosing queries that it uses
 */
public record Relation(RelNode node, List<RexNode> columns, Set<RexNode> outer) {
    public RexNode column(int index) {
        return columns.get(index);
    }

    public List<SqlType> types() {
        return Scalars.typesOf(columns);
    }
}
