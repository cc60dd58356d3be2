package io.frazil.planner.rewrite;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.TopN;
import io.frazil.core.value.Datum;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.WindowNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** Turns a bound on {@code row_number}, {@code rank} or {@code dense_rank} into a top-N, which ranks no further. */
public final class RankBounds {
    private static final Map<String, TopN.Ranking> RANKINGS = Map.of(
            "row_number()", TopN.Ranking.ROW_NUMBER,
            "rank()", TopN.Ranking.RANK,
            "dense_rank()", TopN.Ranking.DENSE_RANK);

    private final int firstRank;
    private long lowest = 1;
    private long highest = Long.MAX_VALUE;

    private RankBounds(int firstRank) {
        this.firstRank = firstRank;
    }

    public static RelNode apply(RelNode root) {
        return Trees.bottomUp(
                root,
                node -> node instanceof LogicalFilter filter && filter.getInput() instanceof WindowNode window
                        ? new RankBounds(Nodes.width(window.getInput())).rewrite(filter, window)
                        : node);
    }

    private RelNode rewrite(LogicalFilter filter, WindowNode window) {
        String function = window.calls().get(0).function();
        TopN.Ranking ranking = RANKINGS.get(function);
        if (ranking == null
                || !window.calls().stream().allMatch(call -> call.function().equals(function))) {
            return filter;
        }
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : Scalars.conjuncts(filter.getCondition())) {
            if (!tighten(conjunct)) {
                others.add(conjunct);
            }
        }
        if (highest == Long.MAX_VALUE || highest < lowest) {
            return filter;
        }
        TopNNode.Cut cut = new TopNNode.Cut(ranking, lowest - 1, highest - lowest + 1, true);
        RelNode top = new TopNNode(window.getInput(), window.partition(), window.order(), cut);
        List<RexNode> repeats = Collections.nCopies(window.calls().size() - 1, Nodes.column(top, firstRank));
        return Nodes.filter(Nodes.extend(top, repeats), others);
    }

    /** Applies {@code conjunct} to the range of ranks, if it compares the rank with an integer. */
    private boolean tighten(RexNode conjunct) {
        Comparison comparison = Scalars.comparisonOf(conjunct);
        List<RexNode> sides = Scalars.operands(conjunct);
        return comparison != null
                && comparison != Comparison.NOT_EQUAL
                && (tighten(sides.get(0), comparison, sides.get(1))
                        || tighten(sides.get(1), comparison.mirrored(), sides.get(0)));
    }

    private boolean tighten(RexNode rank, Comparison comparison, RexNode bound) {
        Datum constant = Scalars.valueOf(bound);
        if (Positions.columnOf(rank) < firstRank || constant == null || constant.isNull()) {
            return false;
        }
        long value = Math.max(0, Math.min(constant.toCell().getLong(), Long.MAX_VALUE - 1));
        long strictness = comparison.holds(0) ? 0 : 1;
        if (!comparison.holds(1)) {
            highest = Math.min(highest, value - strictness);
        }
        if (!comparison.holds(-1)) {
            lowest = Math.max(lowest, value + strictness);
        }
        return true;
    }
}
