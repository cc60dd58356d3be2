package io.frazil.planner;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Plan;
import io.frazil.functions.FunctionRegistry;
import io.frazil.planner.access.AccessPaths;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Trees;
import io.frazil.planner.lowering.Lowering;
import io.frazil.planner.rewrite.ColumnTrimming;
import io.frazil.planner.rewrite.ConstantFolding;
import io.frazil.planner.rewrite.FieldPicking;
import io.frazil.planner.rewrite.FilterPushdown;
import io.frazil.planner.rewrite.InheritedOrder;
import io.frazil.planner.rewrite.JoinKeys;
import io.frazil.planner.rewrite.JoinOrdering;
import io.frazil.planner.rewrite.Projections;
import io.frazil.planner.rewrite.RankBounds;
import io.frazil.planner.rewrite.ScalarChecks;
import io.frazil.planner.rewrite.SharedInputs;
import io.frazil.planner.rewrite.SharedSearches;
import io.frazil.planner.rewrite.ViewOrdering;
import io.frazil.planner.temporal.TemporalFilters;
import io.frazil.planner.unnest.Decorrelation;
import io.frazil.planner.unnest.SubqueryRemoval;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.catalog.Catalog;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The passes, in their order. An instance plans one tree. */
final class Optimizer {
    private final FunctionRegistry functions;
    private final ZoneId zone;
    private final Effects effects;
    private final ConstantFolding folding;
    private RelNode tree;

    Optimizer(RelNode query, FunctionRegistry functions, ZoneId zone) {
        this.tree = query;
        this.functions = functions;
        this.zone = zone;
        this.effects = new Effects(functions);
        this.folding = new ConstantFolding(functions, zone, effects);
    }

    Plan adHoc(Catalog catalog) {
        Map<RexNode, SqlException> failures = unnest();
        pushDown();
        arrange();
        return finish(new Lowering(new AccessPaths(functions, catalog), zone, failures), UnaryOperator.identity());
    }

    Plan view() {
        Map<RexNode, SqlException> failures = unnest();
        pushDown();
        run(ViewOrdering::apply);
        run(ScalarChecks::separate);
        arrange();
        run(root -> TemporalFilters.apply(root, effects, functions, zone));
        run(root -> SharedSearches.apply(root, effects));
        return finish(
                new Lowering(null, zone, failures), root -> FieldPicking.apply(TemporalFilters.refuseOthers(root)));
    }

    /**
     * Removes subqueries, and gives the constants that fail as they were written. Only those fail the statement: a
     * constant that later passes put together may be under a guard.
     */
    private Map<RexNode, SqlException> unnest() {
        run(root -> SubqueryRemoval.apply(root, effects));
        run(PlanLimits::check);
        run(folding::apply);
        Map<RexNode, SqlException> failures = folding.failures();
        run(root -> SharedInputs.inline(root, effects));
        run(root -> InheritedOrder.apply(root, functions));
        if (Trees.contains(tree, DependentJoinNode.class::isInstance)) {
            run(root -> FilterPushdown.apply(root, effects));
            run(root -> Decorrelation.apply(root, effects, functions, zone));
            run(PlanLimits::check);
            run(folding::apply);
            run(root -> SharedInputs.inline(root, effects));
        }
        return failures;
    }

    private void pushDown() {
        run(root -> Projections.pullUp(root, effects));
        run(root -> FilterPushdown.apply(root, effects));
    }

    /** The outer joins that the first pushdown weakened let more projections rise, and more constants meet. */
    private void arrange() {
        run(root -> Projections.pullUp(root, effects));
        run(folding::apply);
        run(root -> FilterPushdown.apply(root, effects));
        run(root -> JoinOrdering.apply(root, effects));
        run(RankBounds::apply);
    }

    private Plan finish(Lowering lowering, UnaryOperator<RelNode> last) {
        Optional<ImmutableBitSet> key = new Keys().of(tree).stream().findFirst();
        run(root -> JoinKeys.apply(root, effects));
        run(root -> ColumnTrimming.apply(root, effects));
        run(last);
        return new Plan(
                lowering.lowerRoot(tree),
                zone,
                key.isPresent(),
                List.copyOf(key.orElse(ImmutableBitSet.of()).toList()),
                lowering.isAppendOnly(tree));
    }

    private void run(UnaryOperator<RelNode> pass) {
        RelNode result = pass.apply(tree);
        if (!result.getRowType().equals(tree.getRowType())) {
            throw new IllegalStateException("a pass changed " + tree.getRowType() + " to " + result.getRowType());
        }
        tree = result;
    }
}
