package io.frazil.planner.rewrite;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Link;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Orders each group of inner joins so that no cross product appears where conditions connect the inputs. There are no
 * statistics, and a view's inputs may be empty when it is planned, so the order as written breaks all ties.
 */
public final class JoinOrdering {
    /** How an input is connected to those already joined, from worst to best. */
    private enum Connection {
        NONE,
        CONDITION,
        EQUALITY,
        /** An equality with a key of one side, so that the join does not multiply both. */
        KEY
    }

    private record Input(RelNode node, ImmutableBitSet columns) {}

    private final Effects effects;
    private final Keys keys;
    private final List<Input> inputs = new ArrayList<>();
    private final List<RexNode> pending = new ArrayList<>();
    private int width;

    private JoinOrdering(Effects effects, Keys keys) {
        this.effects = effects;
        this.keys = keys;
    }

    public static RelNode apply(RelNode root, Effects effects) {
        return rewrite(root, effects, new Keys(), new IdentityHashMap<>());
    }

    private static RelNode rewrite(RelNode node, Effects effects, Keys keys, IdentityHashMap<RelNode, RelNode> done) {
        RelNode result = done.get(node);
        if (result == null) {
            UnaryOperator<RelNode> below = input -> rewrite(input, effects, keys, done);
            if (isInnerJoin(node)) {
                JoinOrdering group = new JoinOrdering(effects, keys);
                group.flatten(node, below);
                result = group.rebuild();
            } else {
                List<RelNode> inputs = new ArrayList<>(node.getInputs());
                inputs.replaceAll(below);
                result = Nodes.withInputs(node, inputs);
            }
            done.put(node, result);
        }
        return result;
    }

    private static boolean isInnerJoin(RelNode node) {
        return node instanceof JoinNode join && join.kind() == Kind.INNER;
    }

    private void flatten(RelNode node, UnaryOperator<RelNode> below) {
        int start = width;
        if (node instanceof JoinNode join && isInnerJoin(join)) {
            flatten(join.getLeft(), below);
            flatten(join.getRight(), below);
            pending.addAll(Positions.shift(Scalars.conjuncts(join.condition()), start));
        } else {
            width += Nodes.width(node);
            inputs.add(new Input(below.apply(node), ImmutableBitSet.range(start, width)));
        }
    }

    private RelNode rebuild() {
        List<Input> waiting = new ArrayList<>(inputs);
        // A single row belongs on the right, where it can be a threshold.
        waiting.sort(Comparator.comparing(input -> keys.hasAtMostOneRow(input.node())));
        Input first = waiting.remove(0);
        RelNode result = first.node();
        List<Integer> order = new ArrayList<>(first.columns().asList());
        while (!waiting.isEmpty()) {
            ImmutableBitSet joined = ImmutableBitSet.of(order);
            Input next = Collections.max(waiting, Comparator.comparing(input -> connection(joined, input)));
            waiting.remove(next);
            order.addAll(next.columns().asList());
            List<RexNode> conditions = waiting.isEmpty() ? pending : takeConditions(joined, next);
            result = new JoinNode(
                    Kind.INNER, result, next.node(), Positions.move(Scalars.and(conditions), order::indexOf));
        }
        return Nodes.project(
                result,
                Nodes.columns(
                        result,
                        Nodes.range(0, width).stream().map(order::indexOf).toList()));
    }

    private Connection connection(ImmutableBitSet joined, Input input) {
        Connection best = Connection.NONE;
        ImmutableBitSet.Builder equated = ImmutableBitSet.builder();
        for (RexNode condition : pending) {
            if (connects(condition, joined, input)) {
                Link link = Link.of(condition, joined);
                if (link != null && link.isEquality()) {
                    best = Connection.EQUALITY;
                    equated.addAll(Positions.used(condition));
                } else if (best == Connection.NONE) {
                    best = Connection.CONDITION;
                }
            }
        }
        ImmutableBitSet columns = equated.build();
        return best == Connection.EQUALITY && inputs.stream().anyMatch(each -> hasKeyAmong(each, columns))
                ? Connection.KEY
                : best;
    }

    private boolean hasKeyAmong(Input input, ImmutableBitSet columns) {
        ImmutableBitSet own = columns.intersect(input.columns());
        return !own.isEmpty()
                && keys.isUnique(input.node(), own.shift(-input.columns().nth(0)));
    }

    private static boolean connects(RexNode condition, ImmutableBitSet joined, Input input) {
        ImmutableBitSet used = Positions.used(condition);
        return used.intersects(joined)
                && used.intersects(input.columns())
                && joined.union(input.columns()).contains(used);
    }

    /**
     * The conditions of a join that is not the last. One that can fail waits for the last join, unless it is a key or
     * all that connects the two sides. Then those before it, which may guard it, come with it.
     */
    private List<RexNode> takeConditions(ImmutableBitSet joined, Input next) {
        boolean onlyConnection =
                pending.stream().noneMatch(condition -> connects(condition, joined, next) && effects.isSafe(condition));
        int lastNeeded = -1;
        for (int i = 0; i < pending.size(); i++) {
            RexNode condition = pending.get(i);
            Link link = Link.of(condition, joined);
            if (connects(condition, joined, next)
                    && !effects.isSafe(condition)
                    && (onlyConnection || (link != null && link.isEquality()))) {
                lastNeeded = i;
            }
        }
        ImmutableBitSet available = joined.union(next.columns());
        List<RexNode> taken = new ArrayList<>();
        List<RexNode> later = new ArrayList<>();
        for (int i = 0; i < pending.size(); i++) {
            RexNode condition = pending.get(i);
            boolean ready = available.contains(Positions.used(condition))
                    && (effects.isSafe(condition) || (i <= lastNeeded && !effects.isVolatile(condition)));
            (ready ? taken : later).add(condition);
        }
        pending.clear();
        pending.addAll(later);
        return taken;
    }
}
