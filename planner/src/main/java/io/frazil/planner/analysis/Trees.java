package io.frazil.planner.analysis;

import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.ValuesNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;

/** Walks trees of operators, in which a node may be the input of several others. */
public final class Trees {
    private Trees() {}

    /** Applies {@code rule} to each node once, after its inputs. */
    public static RelNode bottomUp(RelNode root, UnaryOperator<RelNode> rule) {
        return bottomUp(root, rule, new IdentityHashMap<>());
    }

    /** As above, for one of several trees that may have nodes in common. */
    public static RelNode bottomUp(RelNode node, UnaryOperator<RelNode> rule, IdentityHashMap<RelNode, RelNode> done) {
        RelNode result = done.get(node);
        if (result == null) {
            List<RelNode> inputs = new ArrayList<>();
            for (RelNode input : node.getInputs()) {
                inputs.add(bottomUp(input, rule, done));
            }
            result = rule.apply(Nodes.withInputs(node, inputs));
            done.put(node, result);
        }
        return result;
    }

    /** Whether {@code root} or a node under it passes {@code test}. */
    public static boolean contains(RelNode root, Predicate<RelNode> test) {
        return contains(root, test, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static boolean contains(RelNode node, Predicate<RelNode> test, Set<RelNode> seen) {
        if (!seen.add(node)) {
            return false;
        }
        if (test.test(node)) {
            return true;
        }
        for (RelNode input : node.getInputs()) {
            if (contains(input, test, seen)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an expression of {@code root}, or of a node under it, passes {@code test}. */
    public static boolean containsExpression(RelNode root, Predicate<RexNode> test) {
        return contains(root, node -> expressions(node).stream().anyMatch(test));
    }

    /** The expressions of one node. */
    public static List<RexNode> expressions(RelNode node) {
        if (node instanceof LogicalProject project) {
            return project.getProjects();
        }
        if (node instanceof LogicalFilter filter) {
            return List.of(filter.getCondition());
        }
        if (node instanceof JoinNode join) {
            return List.of(join.condition());
        }
        if (node instanceof ValuesNode values) {
            return values.rows().stream().flatMap(List::stream).toList();
        }
        return node instanceof SortNode sort ? List.of(sort.offset(), sort.limit()) : List.of();
    }

    /** Whether {@code node} is one row without columns. */
    public static boolean isUnit(RelNode node) {
        return node instanceof ValuesNode values && values.rows().size() == 1 && Nodes.width(node) == 0;
    }
}
