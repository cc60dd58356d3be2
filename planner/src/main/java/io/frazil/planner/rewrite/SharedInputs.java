package io.frazil.planner.rewrite;

import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;

/** Stops sharing an input that has one reader, or that is cheaper to read again with each reader's filters. */
public final class SharedInputs {
    private SharedInputs() {}

    public static RelNode inline(RelNode root, Effects effects) {
        IdentityHashMap<RelNode, Integer> readers = new IdentityHashMap<>();
        count(root, readers);
        return readers.isEmpty() ? root : inline(root, readers, effects, new IdentityHashMap<>());
    }

    private static void count(RelNode node, IdentityHashMap<RelNode, Integer> readers) {
        if (!(node instanceof SharedNode) || readers.merge(node, 1, Integer::sum) == 1) {
            node.getInputs().forEach(input -> count(input, readers));
        }
    }

    private static RelNode inline(
            RelNode node,
            IdentityHashMap<RelNode, Integer> readers,
            Effects effects,
            IdentityHashMap<RelNode, RelNode> done) {
        RelNode result = done.get(node);
        if (result == null) {
            List<RelNode> inputs = new ArrayList<>();
            for (RelNode input : node.getInputs()) {
                inputs.add(inline(input, readers, effects, done));
            }
            boolean unshared = node instanceof SharedNode
                    && (readers.getOrDefault(node, 1) == 1 || isCheap(inputs.get(0), effects));
            result = unshared ? inputs.get(0) : Nodes.withInputs(node, inputs);
            done.put(node, result);
        }
        return result;
    }

    private static boolean isCheap(RelNode node, Effects effects) {
        List<RexNode> expressions = Trees.expressions(node);
        if (effects.anyVolatile(expressions) || expressions.stream().anyMatch(Effects::usesNow)) {
            return false;
        }
        if (node instanceof LogicalProject || node instanceof LogicalFilter) {
            return isCheap(node.getInput(0), effects);
        }
        return node instanceof SharedNode || node.getInputs().isEmpty();
    }
}
