package io.frazil.sql.algebra;

import io.frazil.core.plan.Join;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Builds joins so that the planner meets no right join, and no subquery in a join's condition. */
final class Joins {
    private final Algebra algebra;

    Joins(Algebra algebra) {
        this.algebra = algebra;
    }

    Relation join(Join.Kind kind, Relation left, Relation right, RexNode condition) {
        if (kind == Join.Kind.RIGHT) {
            return withColumns(join(Join.Kind.LEFT, right, left, condition), left, right);
        }
        if (Scalars.hasSubquery(condition)) {
            return switch (kind) {
                case INNER -> algebra.filter(join(kind, left, right, Scalars.TRUE), condition);
                case LEFT -> join(kind, left, algebra.filter(right, condition), Scalars.TRUE);
                default -> fullJoinAsUnion(left, right, condition);
            };
        }
        if (!Collections.disjoint(right.outer(), left.columns())) {
            return lateral(kind, left, right, condition);
        }
        Set<RexNode> outer = new LinkedHashSet<>(left.outer());
        outer.addAll(right.outer());
        List<RexNode> columns = Nodes.concat(left.columns(), right.columns());
        Operands operands = new Operands(new Relation(left.node(), columns, outer));
        return operands.result(new JoinNode(kind, left.node(), right.node(), operands.resolve(condition)), columns);
    }

    private Relation lateral(Join.Kind kind, Relation left, Relation right, RexNode condition) {
        Relation filtered = algebra.filter(right, condition);
        List<RexNode> outer = List.copyOf(filtered.outer());
        Operands operands = new Operands(left);
        List<Integer> positions = operands.positions(outer);
        RelNode node = new DependentJoinNode(kind, operands.node(), filtered.node(), outer, positions, Scalars.TRUE);
        return operands.passing(node, right.columns());
    }

    private Relation fullJoinAsUnion(Relation left, Relation right, RexNode condition) {
        Relation matched = join(Join.Kind.LEFT, left, right, condition);
        Relation alone = algebra.filter(right, Scalars.not(algebra.exists(algebra.filter(left, condition))));
        List<RexNode> nulls = left.types().stream().map(Scalars::nullOf).toList();
        Relation padded = algebra.project(alone, Nodes.concat(nulls, right.columns()));
        Relation union = algebra.unionAll(List.of(matched, padded), matched.types());
        return new Relation(union.node(), matched.columns(), union.outer());
    }

    private Relation withColumns(Relation joined, Relation left, Relation right) {
        List<RexNode> columns = Nodes.concat(left.columns(), right.columns());
        return new Relation(algebra.project(joined, columns).node(), columns, joined.outer());
    }
}
