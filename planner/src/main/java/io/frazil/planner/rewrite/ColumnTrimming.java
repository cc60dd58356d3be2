package io.frazil.planner.rewrite;

import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.JoinCondition;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.ValuesNode;
import io.frazil.sql.algebra.node.WindowNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Removes the columns that nothing uses, down to the scans, and with them the calls and outer joins that only made such
 * columns. Each operator gets exactly the columns that it needs, so none keeps more in its state.
 */
public final class ColumnTrimming {
    private final Effects effects;
    private final Keys keys = new Keys();
    private final IdentityHashMap<RelNode, ImmutableBitSet> wantedOfShared = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, RelNode> trimmedShared = new IdentityHashMap<>();
    private boolean settled;

    private ColumnTrimming(Effects effects) {
        this.effects = effects;
    }

    public static RelNode apply(RelNode root, Effects effects) {
        ColumnTrimming trimming = new ColumnTrimming(effects);
        RelNode trimmed;
        do {
            // A shared input keeps what any reader wants, which is known only when all have been visited.
            trimming.settled = true;
            trimming.trimmedShared.clear();
            trimmed = trimming.trim(root, all(root));
        } while (!trimming.settled);
        return trimmed;
    }

    /** The columns {@code wanted} of {@code node}, in their order, and no others. */
    private RelNode trim(RelNode node, ImmutableBitSet wanted) {
        if (node instanceof ScanNode scan) {
            return new ScanNode(node.getCluster(), scan.relation(), pick(scan.columns(), wanted));
        }
        if (node instanceof ValuesNode values) {
            List<List<RexNode>> rows =
                    values.rows().stream().map(row -> pick(row, wanted)).toList();
            return new ValuesNode(node.getCluster(), rows, pick(Nodes.types(node), wanted));
        }
        if (node instanceof LogicalProject project) {
            List<RexNode> expressions = pick(project.getProjects(), wanted);
            ImmutableBitSet used = Positions.used(expressions);
            List<RexNode> moved = expressions.stream()
                    .map(expression -> Positions.move(expression, used::indexOf))
                    .toList();
            return Projections.merged(trim(project.getInput(), used), moved, effects);
        }
        if (node instanceof LogicalFilter filter) {
            ImmutableBitSet used = wanted.union(Positions.used(filter.getCondition()));
            RexNode condition = Positions.move(filter.getCondition(), used::indexOf);
            return narrow(Nodes.filter(trim(filter.getInput(), used), condition), used, wanted);
        }
        if (node instanceof AggregateNode aggregate) {
            return aggregate(aggregate, wanted);
        }
        if (node instanceof JoinNode join) {
            return join(join, wanted);
        }
        if (node instanceof PassingNode passing) {
            return passing(passing, wanted);
        }
        if (node instanceof SharedNode) {
            return shared(node, wanted);
        }
        ImmutableBitSet used = node instanceof LogicalUnion ? wanted : all(node);
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        inputs.replaceAll(input -> trim(input, used));
        return narrow(Nodes.withInputs(node, inputs), used, wanted);
    }

    private RelNode shared(RelNode node, ImmutableBitSet wanted) {
        ImmutableBitSet before = wantedOfShared.getOrDefault(node, wanted);
        ImmutableBitSet used = before.union(wanted);
        wantedOfShared.put(node, used);
        RelNode trimmed = trimmedShared.get(node);
        if (trimmed == null || !used.equals(before)) {
            settled &= trimmed == null;
            trimmed = new SharedNode(trim(node.getInput(0), used));
            trimmedShared.put(node, trimmed);
        }
        return narrow(trimmed, used, wanted);
    }

    private RelNode aggregate(AggregateNode aggregate, ImmutableBitSet wanted) {
        int keyCount = aggregate.keys().size();
        ImmutableBitSet kept = wanted.union(ImmutableBitSet.range(keyCount));
        if (kept.isEmpty()) {
            return new ValuesNode(aggregate.getCluster(), List.of(List.of()), List.of());
        }
        if (keyCount > 0
                && wanted.length() <= keyCount
                && keys.isUnique(aggregate.getInput(), ImmutableBitSet.of(aggregate.keys()))) {
            return trim(
                    Nodes.project(aggregate.getInput(), Nodes.columns(aggregate.getInput(), aggregate.keys())), wanted);
        }
        AggregateNode fewer = new AggregateNode(
                aggregate.getInput(), aggregate.keys(), pick(aggregate.calls(), from(wanted, keyCount)));
        ImmutableBitSet used = fewer.usedColumns();
        return narrow(fewer.over(trim(aggregate.getInput(), used), used::indexOf), kept, wanted);
    }

    private RelNode join(JoinNode join, ImmutableBitSet wanted) {
        int leftWidth = Nodes.width(join.getLeft());
        Kind kind = join.kind();
        if (wanted.length() <= leftWidth) {
            if (kind == Kind.MARK || kind == Kind.SINGLE || (kind == Kind.LEFT && keys.matchesAtMostOne(join))) {
                return trim(join.getLeft(), wanted);
            }
            if (isThreshold(join)) {
                kind = Kind.THRESHOLD;
            }
        }
        boolean givesRight = kind.givesRight();
        ImmutableBitSet leftColumns = ImmutableBitSet.range(leftWidth);
        ImmutableBitSet used =
                Positions.used(join.condition()).union(givesRight ? wanted : wanted.intersect(leftColumns));
        if (kind.isLookup()) {
            // Left rows that look alike may have met different rows, and a retraction must undo its own.
            used = used.union(keys.of(join.getLeft()).stream().findFirst().orElse(ImmutableBitSet.of()));
        }
        RelNode trimmed = new JoinNode(
                kind,
                trim(join.getLeft(), used.intersect(leftColumns)),
                trim(join.getRight(), from(used, leftWidth)),
                Positions.move(join.condition(), used::indexOf));
        return narrow(trimmed, givesRight ? used : used.intersect(leftColumns).union(wanted), wanted);
    }

    /** Whether a join, given that its right columns are unused, only compares each left row with one changing value. */
    private boolean isThreshold(JoinNode join) {
        JoinCondition condition = JoinCondition.of(join);
        return (join.kind() == Kind.INNER || join.kind() == Kind.SEMI)
                && condition.range() != null
                && condition.residual().isEmpty()
                && keys.isUnique(join.getRight(), ImmutableBitSet.of(condition.rightKeys()));
    }

    private RelNode passing(PassingNode node, ImmutableBitSet wanted) {
        int inputWidth = Nodes.width(node.getInput());
        ImmutableBitSet wantedAdded = from(wanted, inputWidth);
        PassingNode fewer = node;
        ImmutableBitSet added = ImmutableBitSet.range(inputWidth, Nodes.width(node));
        if (node instanceof WindowNode window) {
            if (wantedAdded.isEmpty()) {
                return trim(node.getInput(), wanted);
            }
            fewer = new WindowNode(
                    node.getInput(), window.partition(), window.order(), pick(window.calls(), wantedAdded));
            added = wantedAdded.shift(inputWidth);
        } else if (node instanceof TopNNode top && wantedAdded.isEmpty()) {
            TopNNode.Cut cut = new TopNNode.Cut(
                    top.cut().ranking(), top.cut().offset(), top.cut().limit(), false);
            fewer = new TopNNode(node.getInput(), top.partition(), top.order(), cut);
            added = ImmutableBitSet.of();
        }
        ImmutableBitSet used = wanted.except(added).union(fewer.usedColumns());
        return narrow(fewer.over(trim(node.getInput(), used), used::indexOf), used.union(added), wanted);
    }

    /** The columns {@code wanted} of a node that has the columns {@code present}. */
    private static RelNode narrow(RelNode node, ImmutableBitSet present, ImmutableBitSet wanted) {
        return Nodes.project(
                node,
                Nodes.columns(
                        node, wanted.asList().stream().map(present::indexOf).toList()));
    }

    /** The columns from {@code start} on, counted from there. */
    private static ImmutableBitSet from(ImmutableBitSet columns, int start) {
        return columns.except(ImmutableBitSet.range(start)).shift(-start);
    }

    private static ImmutableBitSet all(RelNode node) {
        return ImmutableBitSet.range(Nodes.width(node));
    }

    private static <T> List<T> pick(List<T> items, ImmutableBitSet positions) {
        return positions.toList().stream().map(items::get).toList();
    }
}
