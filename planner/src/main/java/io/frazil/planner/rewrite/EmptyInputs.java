package io.frazil.planner.rewrite;

import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.ValuesNode;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;

/** Removes operators whose condition is false, or whose input is known to have no rows. */
final class EmptyInputs {
    private EmptyInputs() {}

    static RelNode prune(RelNode node) {
        if (node instanceof LogicalFilter filter
                && (filter.getCondition().equals(Scalars.FALSE) || isEmpty(filter.getInput()))) {
            return empty(node);
        }
        if (node instanceof LogicalUnion) {
            List<RelNode> inputs =
                    node.getInputs().stream().filter(input -> !isEmpty(input)).toList();
            return inputs.isEmpty() ? empty(node) : Nodes.union(inputs);
        }
        if (node instanceof SortNode sort && sort.limit().equals(Scalars.bigint(0))) {
            return empty(node);
        }
        if (node instanceof JoinNode join
                && (join.condition().equals(Scalars.FALSE) || isEmpty(join.getLeft()) || isEmpty(join.getRight()))) {
            return withoutMatches(join);
        }
        return node;
    }

    private static RelNode withoutMatches(JoinNode join) {
        RelNode left = join.getLeft();
        return switch (join.kind()) {
            case INNER, SEMI, LOOKUP, ASOF -> empty(join);
            case ANTI -> left;
            case MARK -> Nodes.extend(left, List.of(Scalars.FALSE));
            case LEFT, SINGLE, LEFT_LOOKUP, LEFT_ASOF ->
                Nodes.extend(
                        left,
                        Nodes.types(join.getRight()).stream()
                                .map(Scalars::nullOf)
                                .toList());
            default -> join;
        };
    }

    private static boolean isEmpty(RelNode node) {
        if (node instanceof LogicalProject || node instanceof PassingNode || node instanceof SharedNode) {
            return isEmpty(node.getInput(0));
        }
        return node instanceof ValuesNode values && values.rows().isEmpty();
    }

    private static RelNode empty(RelNode node) {
        return new ValuesNode(node.getCluster(), List.of(), Nodes.types(node));
    }
}
