package io.frazil.planner.lowering;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.History;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Recursion;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WorkTable;
import io.frazil.planner.access.AccessPaths;
import io.frazil.planner.access.BareScans;
import io.frazil.planner.analysis.JoinCondition;
import io.frazil.planner.analysis.Nulls;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.RecursionNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.TemporalNode;
import io.frazil.sql.algebra.node.TimeWindowNode;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.ValuesNode;
import io.frazil.sql.algebra.node.WindowNode;
import io.frazil.sql.algebra.node.WorkTableNode;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Translates operators, one for one. A node that several others read becomes one object. */
public final class Lowering {
    private final Expressions expressions;
    private final AppendOnly appendOnly;
    private final @Nullable AccessPaths paths;
    private final IdentityHashMap<RelNode, PlanNode> done = new IdentityHashMap<>();

    /** {@code failures} are the calls of constants that fail the statement if the plan still has them. A view has no {@code paths}. */
    public Lowering(@Nullable AccessPaths paths, ZoneId zone, Map<RexNode, SqlException> failures) {
        this.expressions = new Expressions(failures);
        this.appendOnly = new AppendOnly(zone);
        this.paths = paths;
    }

    public boolean isAppendOnly(RelNode node) {
        return appendOnly.holdsFor(node);
    }

    public PlanNode lowerRoot(RelNode root) {
        return paths == null ? lower(root) : BareScans.apply(lower(root));
    }

    public PlanNode lower(RelNode node) {
        PlanNode lowered = done.get(node);
        if (lowered == null) {
            lowered = switch (node.getInputs().size()) {
                case 0 -> leaf(node);
                case 1 -> unary(node, node.getInput(0));
                default -> combining(node);
            };
            lowered = paths == null ? lowered : paths.improve(lowered);
            done.put(node, lowered);
        }
        return lowered;
    }

    private PlanNode leaf(RelNode node) {
        if (node instanceof ScanNode scan) {
            if (paths != null) {
                paths.add(scan.relation());
            }
            StoredRelation.Past past = scan.relation().past();
            History history = past == null
                    ? null
                    : new History(past.subject(), past.version() == null ? null : expressions.lower(past.version()));
            return new Scan(scan.relation().id(), scan.columns(), Nodes.types(scan), null, history);
        }
        if (node instanceof ValuesNode values) {
            return new Values(values.rows().stream().map(expressions::lower).toList(), Nodes.types(node));
        }
        return new WorkTable(((WorkTableNode) node).recursion(), Nodes.types(node));
    }

    private PlanNode unary(RelNode node, RelNode input) {
        if (node instanceof LogicalProject project) {
            List<Expression> row = expressions.lower(project.getProjects());
            return Trees.isUnit(input) ? new Values(List.of(row), Nodes.types(node)) : new Project(lower(input), row);
        }
        if (node instanceof LogicalFilter filter) {
            Expression condition = expressions.lower(filter.getCondition());
            return new Filter(lower(input), condition);
        }
        if (node instanceof AggregateNode aggregate) {
            return new Aggregate(lower(input), aggregate.keys(), aggregate.calls(), isAppendOnly(input));
        }
        if (node instanceof ExpandNode expand) {
            return new Expand(lower(input), expand.calls(), expand.ordinality(), expand.outer());
        }
        if (node instanceof WindowNode window) {
            return new Window(lower(input), window.partition(), window.order(), window.calls());
        }
        if (node instanceof TimeWindowNode windows) {
            return timeWindows(windows, lower(input));
        }
        if (node instanceof TopNNode top) {
            return topN(top, input);
        }
        if (node instanceof SortNode sort) {
            return new Sort(lower(input), sort.order(), count(sort.offset()), count(sort.limit()), sort.withTies());
        }
        if (node instanceof TemporalNode temporal) {
            List<TemporalFilter.Bound> bounds = temporal.bounds().stream()
                    .map(bound -> new TemporalFilter.Bound(
                            bound.column(), bound.comparison(), expressions.lower(bound.limit())))
                    .toList();
            return new TemporalFilter(lower(input), bounds, isAppendOnly(input));
        }
        return lower(((SharedNode) node).getInput());
    }

    private PlanNode topN(TopNNode top, RelNode input) {
        TopNNode.Cut cut = top.cut();
        return new TopN(
                lower(input),
                top.partition(),
                top.order(),
                cut.ranking(),
                cut.offset(),
                cut.limit(),
                cut.withRank(),
                isAppendOnly(input));
    }

    private static PlanNode timeWindows(TimeWindowNode node, PlanNode input) {
        return node.shape() instanceof TimeWindowNode.Regular regular
                ? new Hop(input, node.column(), regular.slide(), regular.size(), regular.offset())
                : new Sessions(input, node.column(), ((TimeWindowNode.Gapped) node.shape()).gap(), node.keys(), null);
    }

    private @Nullable Expression count(RexNode count) {
        return Nulls.isNullConstant(count) ? null : expressions.lower(count);
    }

    private PlanNode combining(RelNode node) {
        List<PlanNode> inputs = node.getInputs().stream().map(this::lower).toList();
        if (node instanceof JoinNode join) {
            JoinCondition condition = JoinCondition.of(join);
            Expression residual =
                    condition.residual().isEmpty() ? null : expressions.lower(Scalars.and(condition.residual()));
            Join lowered =
                    new Join(join.kind(), inputs.get(0), inputs.get(1), condition.keys(), condition.range(), residual);
            return join.kind().isLookup() ? new Lookup(lowered, isAppendOnly(join.getLeft()), List.of()) : lowered;
        }
        if (node instanceof RecursionNode recursion) {
            return new Recursion(recursion.recursion(), inputs.get(0), inputs.get(1), recursion.all());
        }
        if (node instanceof LogicalUnion) {
            return new UnionAll(inputs, Nodes.types(node));
        }
        SetOperation.Kind kind = node instanceof LogicalMinus ? SetOperation.Kind.EXCEPT : SetOperation.Kind.INTERSECT;
        return new SetOperation(kind, ((SetOp) node).all, inputs.get(0), inputs.get(1));
    }
}
