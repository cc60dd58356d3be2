package io.frazil.planner.unnest;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join.Kind;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.PassingNode;
import io.frazil.sql.algebra.node.RecursionNode;
import io.frazil.sql.algebra.node.WorkTableNode;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;

/**
 * Evaluates a correlated relation for every row of a domain, a set of outer values. The result has the relation's
 * columns and then the domain's. The join with the domain sinks through each operator until what is left is not
 * correlated, and the operators above it treat each domain row apart.
 */
final class DomainPushdown {
    private final RelNode domain;
    private final List<RexNode> outer;
    private final Predicate<RelNode> dependent;
    private final EmptyGroups emptyGroups;
    private final Set<Integer> widenedRecursions = new HashSet<>();
    private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

    /**
     * @param domain rows without duplicates
     * @param outer what each of its columns stands for
     * @param dependent whether the join with the domain must sink into a relation
     */
    DomainPushdown(RelNode domain, List<RexNode> outer, Predicate<RelNode> dependent, EmptyGroups emptyGroups) {
        this.dependent = dependent;
        this.domain = domain;
        this.outer = outer;
        this.emptyGroups = emptyGroups;
    }

    RelNode push(RelNode node) {
        RelNode result = done.get(node);
        if (result == null) {
            result = dependsOnDomain(node) ? pushInto(node) : new JoinNode(Kind.INNER, node, domain, Scalars.TRUE);
            done.put(node, result);
        }
        return result;
    }

    /** The aggregate for each domain row whose group is not empty: its keys, the domain's columns, then its calls. */
    AggregateNode groups(AggregateNode aggregate) {
        RelNode input = push(aggregate.getInput());
        return new AggregateNode(input, Nodes.concat(aggregate.keys(), lastPositions(input)), aggregate.calls());
    }

    private boolean dependsOnDomain(RelNode node) {
        return dependent.test(node)
                || Trees.contains(
                        node,
                        part -> part instanceof WorkTableNode table && widenedRecursions.contains(table.recursion()));
    }

    private RelNode pushInto(RelNode node) {
        if (node instanceof LogicalFilter filter) {
            RelNode input = push(filter.getInput());
            return Nodes.filter(input, bind(filter.getCondition(), last(input)));
        }
        if (node instanceof LogicalProject project) {
            RelNode input = push(project.getInput());
            List<RexNode> expressions = project.getProjects().stream()
                    .map(expression -> bind(expression, last(input)))
                    .toList();
            return Nodes.project(input, Nodes.concat(expressions, last(input)));
        }
        if (node instanceof AggregateNode aggregate) {
            return aggregate(aggregate);
        }
        if (node instanceof JoinNode join) {
            return join(join);
        }
        if (node instanceof PassingNode passing) {
            RelNode input = push(passing.getInput());
            RelNode apart = passing.over(input, column -> column).separatelyFor(lastPositions(input));
            return domainLast(apart, Nodes.width(passing.getInput()));
        }
        if (node instanceof WorkTableNode table) {
            return new WorkTableNode(
                    node.getCluster(), table.recursion(), Nodes.concat(Nodes.types(node), Nodes.types(domain)));
        }
        if (node instanceof RecursionNode recursion) {
            widenedRecursions.add(recursion.recursion());
        }
        return node.copy(
                node.getTraitSet(), node.getInputs().stream().map(this::push).toList());
    }

    private RelNode aggregate(AggregateNode aggregate) {
        AggregateNode groups = groups(aggregate);
        if (!aggregate.keys().isEmpty()) {
            return domainLast(groups, aggregate.keys().size());
        }
        int count = outer.size();
        RexNode sameDomainRow = alike(at(0), at(count));
        RelNode all = new JoinNode(Kind.LEFT, domain, groups, sameDomainRow);
        List<RexNode> results = Nodes.columns(all, Nodes.range(2 * count, Nodes.width(all)));
        return Nodes.project(all, Nodes.concat(emptyGroups.fill(aggregate, results), at(0)));
    }

    private RelNode join(JoinNode join) {
        int leftWidth = Nodes.width(join.getLeft());
        int width = leftWidth + Nodes.width(join.getRight());
        boolean intoRight = join.kind() == Kind.FULL || dependsOnDomain(join.getRight());
        if (join.kind() == Kind.INNER && intoRight && !dependsOnDomain(join.getLeft())) {
            return new JoinNode(Kind.INNER, join.getLeft(), push(join.getRight()), bind(join.condition(), at(width)));
        }
        int count = outer.size();
        List<RexNode> ofLeft = at(leftWidth);
        List<RexNode> ofRight = at(width + count);
        RexNode condition =
                bind(Positions.move(join.condition(), column -> column < leftWidth ? column : column + count), ofLeft);
        RelNode joined = intoRight
                ? new JoinNode(
                        join.kind(),
                        push(join.getLeft()),
                        push(join.getRight()),
                        Scalars.and(List.of(alike(ofLeft, ofRight), condition)))
                : new JoinNode(join.kind(), push(join.getLeft()), join.getRight(), condition);
        List<RexNode> row = Nodes.columns(
                joined,
                Nodes.concat(Nodes.range(0, leftWidth), Nodes.range(leftWidth + count, Nodes.width(join) + count)));
        return Nodes.project(joined, Nodes.concat(row, join.kind() == Kind.FULL ? either(ofLeft, ofRight) : ofLeft));
    }

    /** Moves the domain's columns, which start at {@code start}, to the end. */
    private RelNode domainLast(RelNode node, int start) {
        List<Integer> others =
                Nodes.concat(Nodes.range(0, start), Nodes.range(start + outer.size(), Nodes.width(node)));
        return Nodes.project(node, Nodes.concat(Nodes.columns(node, others), at(start)));
    }

    private RexNode bind(RexNode expression, List<RexNode> values) {
        return Scalars.rewrite(expression, part -> Scalars.isColumn(part) ? values.get(outer.indexOf(part)) : null);
    }

    /** The domain's columns, in a row where they start at {@code start}. */
    List<RexNode> at(int start) {
        return Positions.shift(Nodes.columns(domain), start);
    }

    private List<RexNode> last(RelNode pushed) {
        return at(Nodes.width(pushed) - outer.size());
    }

    private List<Integer> lastPositions(RelNode pushed) {
        return Nodes.range(Nodes.width(pushed) - outer.size(), Nodes.width(pushed));
    }

    /** Whether two rows of values are the same, nulls included. */
    static RexNode alike(List<RexNode> one, List<RexNode> other) {
        return Scalars.and(IntStream.range(0, one.size())
                .mapToObj(i -> Scalars.compare(Comparison.NOT_DISTINCT, one.get(i), other.get(i)))
                .toList());
    }

    private static List<RexNode> either(List<RexNode> one, List<RexNode> other) {
        return IntStream.range(0, one.size())
                .mapToObj(i -> Scalars.coalesce(List.of(one.get(i), other.get(i)), Scalars.typeOf(one.get(i))))
                .toList();
    }
}
