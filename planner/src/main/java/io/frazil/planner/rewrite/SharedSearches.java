package io.frazil.planner.rewrite;

import io.frazil.functions.SqlFunction;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.Nodes;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Runs a search by regular expression or JSON path once, where a filter tests its result and the projection above shows
 * it. Only what a conjunct evaluates first is moved, to just before that conjunct, so it sees the rows that it would have.
 */
public final class SharedSearches {
    private final Effects effects;

    private SharedSearches(Effects effects) {
        this.effects = effects;
    }

    public static RelNode apply(RelNode root, Effects effects) {
        SharedSearches pass = new SharedSearches(effects);
        return Trees.bottomUp(
                root,
                node -> node instanceof LogicalProject project && project.getInput() instanceof LogicalFilter filter
                        ? pass.rewrite(project, filter)
                        : node);
    }

    private RelNode rewrite(LogicalProject project, LogicalFilter filter) {
        List<RexNode> conjuncts = Scalars.conjuncts(filter.getCondition());
        for (int index = 0; index < conjuncts.size(); index++) {
            RexNode search = sharedSearch(conjuncts.get(index), project.getProjects());
            if (search != null) {
                RelNode extended =
                        Nodes.extend(Nodes.filter(filter.getInput(), conjuncts.subList(0, index)), List.of(search));
                Map<RexNode, RexNode> found = Map.of(search, Nodes.column(extended, Nodes.width(filter)));
                return Nodes.project(
                        Nodes.filter(extended, replaced(conjuncts.subList(index, conjuncts.size()), found)),
                        replaced(project.getProjects(), found));
            }
        }
        return project;
    }

    /** The largest part of a conjunct that is evaluated first, searches, and is also in one of {@code shown}. */
    private @Nullable RexNode sharedSearch(RexNode conjunct, List<RexNode> shown) {
        for (RexNode part = conjunct;
                Scalars.contains(part, this::isSearch);
                part = Scalars.operands(part).get(0)) {
            RexNode candidate = part;
            if (!effects.isVolatile(part)
                    && shown.stream().anyMatch(each -> Scalars.contains(each, candidate::equals))) {
                return part;
            }
        }
        return null;
    }

    private boolean isSearch(RexNode expression) {
        SqlFunction function = effects.functionOf(expression);
        return function != null
                && (function.name().startsWith("regexp_") || function.name().startsWith("jsonb_path_"));
    }

    private static List<RexNode> replaced(List<RexNode> expressions, Map<RexNode, RexNode> replacements) {
        return expressions.stream()
                .map(each -> Scalars.replace(each, replacements))
                .toList();
    }
}
