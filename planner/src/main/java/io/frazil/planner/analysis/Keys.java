package io.frazil.planner.analysis;

import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.TopN;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.TimeWindowNode;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.ValuesNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Infers keys: sets of columns in which no two rows are alike, where nulls count as alike. The empty key means at most
 * one row. Views are stored under what this finds, so it claims only what always holds.
 */
public final class Keys {
    private static final int MAX_KEYS = 8;

    private final IdentityHashMap<RelNode, List<ImmutableBitSet>> known = new IdentityHashMap<>();

    /** Some keys of {@code node}, the shortest first. */
    public List<ImmutableBitSet> of(RelNode node) {
        List<ImmutableBitSet> keys = known.get(node);
        if (keys == null) {
            keys = derive(node).stream()
                    .distinct()
                    .sorted(Comparator.comparingInt(ImmutableBitSet::cardinality))
                    .limit(MAX_KEYS)
                    .toList();
            known.put(node, keys);
        }
        return keys;
    }

    public boolean isUnique(RelNode node, ImmutableBitSet columns) {
        return of(node).stream().anyMatch(columns::contains);
    }

    public boolean hasAtMostOneRow(RelNode node) {
        return isUnique(node, ImmutableBitSet.of());
    }

    /** Whether no left row of {@code join} can match more than one right row. */
    public boolean matchesAtMostOne(JoinNode join) {
        int leftWidth = Nodes.width(join.getLeft());
        return isUnique(join.getRight(), equated(join, Link::right).shift(-leftWidth));
    }

    private List<ImmutableBitSet> derive(RelNode node) {
        if (node instanceof ScanNode scan) {
            List<Integer> key = scan.relation().key();
            return key.isEmpty() ? List.of() : selected(List.of(ImmutableBitSet.of(key)), scan.columns());
        }
        if (node instanceof ValuesNode values) {
            return values.rows().size() <= 1 ? List.of(ImmutableBitSet.of()) : List.of();
        }
        if (node instanceof LogicalProject project) {
            return selected(
                    of(project.getInput()),
                    project.getProjects().stream().map(Positions::columnOf).toList());
        }
        if (node instanceof LogicalFilter filter) {
            ImmutableBitSet fixed =
                    ImmutableBitSet.of(Constants.in(filter.getCondition()).keySet());
            return of(filter.getInput()).stream().map(key -> key.except(fixed)).toList();
        }
        if (node instanceof AggregateNode aggregate) {
            return Nodes.concat(
                    List.of(ImmutableBitSet.range(aggregate.keys().size())),
                    selected(of(aggregate.getInput()), aggregate.keys()));
        }
        if (node instanceof JoinNode join) {
            return ofJoin(join);
        }
        if (node instanceof PassingNode passing) {
            return ofPassing(passing);
        }
        if (node instanceof SetOp operation && !(node instanceof LogicalUnion)) {
            return Nodes.concat(
                    of(node.getInput(0)),
                    operation.all ? List.of() : List.of(ImmutableBitSet.range(Nodes.width(node))));
        }
        return node instanceof SharedNode shared ? of(shared.getInput()) : List.of();
    }

    private List<ImmutableBitSet> ofPassing(PassingNode node) {
        List<ImmutableBitSet> keys = new ArrayList<>(of(node.getInput()));
        int last = Nodes.width(node) - 1;
        if (node instanceof ExpandNode expand) {
            return expand.ordinality() ? keys.stream().map(key -> key.set(last)).toList() : List.of();
        }
        if (node instanceof TimeWindowNode windows && windows.overlaps()) {
            return keys.stream()
                    .flatMap(key -> Stream.of(key.set(last - 1), key.set(last)))
                    .toList();
        }
        if (node instanceof TopNNode top && top.cut().ranking() == TopN.Ranking.ROW_NUMBER) {
            ImmutableBitSet partition = ImmutableBitSet.of(top.partition());
            if (top.cut().limit() == 1) {
                keys.add(0, partition);
            } else if (top.cut().withRank()) {
                keys.add(partition.set(last));
            }
        }
        if (node instanceof SortNode sort && !sort.withTies() && sort.limit().equals(Scalars.bigint(1))) {
            keys.add(ImmutableBitSet.of());
        }
        return keys;
    }

    private List<ImmutableBitSet> ofJoin(JoinNode join) {
        List<ImmutableBitSet> left = of(join.getLeft());
        if (join.kind() == Kind.FULL) {
            return List.of();
        }
        if (join.kind() != Kind.INNER
                && join.kind() != Kind.LEFT
                && !join.kind().isLookup()) {
            return left;
        }
        int leftWidth = Nodes.width(join.getLeft());
        List<ImmutableBitSet> right =
                of(join.getRight()).stream().map(key -> key.shift(leftWidth)).toList();
        List<ImmutableBitSet> keys = new ArrayList<>(matchesAtMostOne(join) ? left : List.of());
        if (join.kind() == Kind.INNER && isUnique(join.getLeft(), equated(join, Link::left))) {
            keys.addAll(right);
        }
        left.forEach(leftKey -> right.forEach(rightKey -> keys.add(leftKey.union(rightKey))));
        if (join.kind() == Kind.INNER) {
            for (Join.Condition equality : JoinCondition.of(join).keys()) {
                addExchanged(keys, equality.left(), equality.right() + leftWidth);
            }
        }
        return keys;
    }

    /** Adds the keys that result from putting one of two equal columns for the other. */
    private static void addExchanged(List<ImmutableBitSet> keys, int one, int other) {
        for (ImmutableBitSet key : List.copyOf(keys.subList(0, Math.min(keys.size(), MAX_KEYS)))) {
            if (key.get(one)) {
                keys.add(key.clear(one).set(other));
            }
            if (key.get(other)) {
                keys.add(key.clear(other).set(one));
            }
        }
    }

    /** The columns of one side that the condition equates with something of the other. */
    private static ImmutableBitSet equated(JoinNode join, Function<Link, RexNode> side) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (RexNode conjunct : Scalars.conjuncts(join.condition())) {
            Link link = Link.of(conjunct, Nodes.width(join.getLeft()));
            if (link != null && link.isEquality() && Positions.columnOf(side.apply(link)) >= 0) {
                columns.set(Positions.columnOf(side.apply(link)));
            }
        }
        return columns.build();
    }

    /** The keys that survive when each output column is the input column that {@code sources} names. */
    private static List<ImmutableBitSet> selected(List<ImmutableBitSet> keys, List<Integer> sources) {
        return keys.stream()
                .filter(key -> sources.containsAll(key.asList()))
                .map(key -> ImmutableBitSet.of(
                        key.asList().stream().map(sources::indexOf).toList()))
                .toList();
    }
}
