package io.frazil.planner.rewrite;

import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Positions;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Finds in an OR the conditions that can be applied on their own. */
final class Disjunctions {
    private final Effects effects;

    Disjunctions(Effects effects) {
        this.effects = effects;
    }

    /** The conjuncts of a condition, with {@code (a AND b) OR (a AND c)} split into {@code a} and {@code b OR c}. */
    List<RexNode> conjuncts(RexNode condition) {
        List<RexNode> conjuncts = new ArrayList<>();
        for (RexNode conjunct : Scalars.conjuncts(condition)) {
            conjuncts.addAll(conjunct.isA(SqlKind.OR) ? factor(conjunct) : List.of(conjunct));
        }
        return conjuncts;
    }

    private List<RexNode> factor(RexNode disjunction) {
        List<List<RexNode>> branches =
                Scalars.operands(disjunction).stream().map(Scalars::conjuncts).toList();
        List<RexNode> first = branches.get(0);
        List<RexNode> common = new ArrayList<>();
        for (RexNode candidate : first) {
            // One that can fail is taken out only if nothing guards it in any branch.
            if (branches.stream()
                    .allMatch(branch -> effects.isSafe(candidate)
                            ? branch.contains(candidate)
                            : branch.indexOf(candidate) == 0 && !effects.isVolatile(candidate))) {
                common.add(candidate);
            }
        }
        if (common.isEmpty()) {
            return List.of(disjunction);
        }
        RexNode rest = Logic.or(branches.stream()
                .map(branch -> Scalars.and(
                        branch.stream().filter(part -> !common.contains(part)).toList()))
                .toList());
        return Nodes.concat(common, Scalars.conjuncts(rest));
    }

    /** A safe condition on the columns {@code from} up to {@code to} that {@code conjunct} implies; perhaps true. */
    RexNode implied(RexNode conjunct, int from, int to) {
        if (!conjunct.isA(SqlKind.OR) || Effects.usesNow(conjunct)) {
            return Scalars.TRUE;
        }
        return Logic.or(Scalars.operands(conjunct).stream()
                .map(branch -> Scalars.and(Scalars.conjuncts(branch).stream()
                        .filter(part -> Positions.within(part, from, to) && effects.isSafe(part))
                        .toList()))
                .toList());
    }
}
