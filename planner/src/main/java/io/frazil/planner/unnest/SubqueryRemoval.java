package io.frazil.planner.unnest;

import io.frazil.core.plan.Join.Kind;
import io.frazil.core.type.SqlType;
import io.frazil.planner.analysis.Effects;
import io.frazil.planner.analysis.Keys;
import io.frazil.planner.analysis.Positions;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.DependentJoinNode;
import io.frazil.sql.algebra.node.JoinNode;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Takes subqueries out of projections and filters, as dependent joins under them. Those joins are two-valued, so IN and
 * ANY take one join that looks for a true test and, where null matters, others that look for a null one.
 */
public final class SubqueryRemoval {
    private final Effects effects;
    private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

    private SubqueryRemoval(Effects effects) {
        this.effects = effects;
    }

    public static RelNode apply(RelNode root, Effects effects) {
        return new SubqueryRemoval(effects).rewrite(root);
    }

    private RelNode rewrite(RelNode root) {
        return Trees.bottomUp(root, this::removeFrom, done);
    }

    private RelNode removeFrom(RelNode node) {
        if (Trees.expressions(node).stream().noneMatch(Scalars::hasSubquery)) {
            return node;
        }
        Site site = new Site(node.getInput(0));
        if (node instanceof LogicalProject project) {
            List<RexNode> expressions = project.getProjects().stream()
                    .map(expression -> site.replace(expression, List.of(), false))
                    .toList();
            return Nodes.project(site.input, expressions);
        }
        List<RexNode> conjuncts = Scalars.conjuncts(((LogicalFilter) node).getCondition());
        Map<Boolean, List<RexNode>> early = conjuncts.stream()
                .collect(Collectors.partitioningBy(conjunct -> goesFirst(conjunct, node.getInput(0))));
        site.input = Nodes.filter(site.input, early.getOrDefault(true, List.of()));
        early.getOrDefault(false, List.of()).forEach(site::require);
        return Nodes.narrow(site.input, Nodes.width(node));
    }

    /** Equalities over a join go ahead of the subqueries even if they can fail, or it would be a cross product. */
    private boolean goesFirst(RexNode conjunct, RelNode input) {
        return !Scalars.hasSubquery(conjunct)
                && (effects.isSafe(conjunct)
                        || (input instanceof JoinNode
                                && conjunct.isA(SqlKind.EQUALS)
                                && Scalars.operands(conjunct).stream().noneMatch(Positions::isRowIndependent)));
    }

    /** The input of one operator, which gains a join for each subquery. Columns are only ever appended to it. */
    private final class Site {
        private final Map<List<RexNode>, RexNode> results = new HashMap<>();
        private RelNode input;

        Site(RelNode input) {
            this.input = input;
        }

        /** Keeps only the rows for which {@code conjunct} is true. */
        void require(RexNode conjunct) {
            boolean negated = conjunct.isA(SqlKind.NOT);
            RexNode call = negated ? Scalars.operands(conjunct).get(0) : conjunct;
            if (!(Meaning.of(call) instanceof Meaning.Subquery subquery) || subquery.use() == Meaning.Use.SCALAR) {
                RexNode condition = replace(conjunct, List.of(), true);
                input = Nodes.filter(input, condition);
                return;
            }
            List<Integer> positions = bind(call, List.of());
            Witnesses witnesses = Witnesses.of(subquery.use(), rewrite(subquery.body()), negated);
            for (RelNode body : Nodes.concat(List.of(witnesses.ofTrue()), witnesses.ofNull())) {
                join(negated ? Kind.ANTI : Kind.SEMI, body, subquery, positions, Scalars.TRUE);
            }
        }

        /**
         * The expression with columns in place of its subqueries.
         *
         * @param guard what holds of the rows for which the expression is evaluated at all
         * @param asCondition whether null and false come to the same
         */
        RexNode replace(RexNode expression, List<RexNode> guard, boolean asCondition) {
            if (!Scalars.hasSubquery(expression)) {
                return expression;
            }
            if (Meaning.of(expression) instanceof Meaning.Subquery subquery) {
                List<RexNode> use =
                        Nodes.concat(guard, List.of(expression, asCondition ? Scalars.TRUE : Scalars.FALSE));
                RexNode result = results.get(use);
                if (result == null) {
                    result = evaluate(expression, subquery, guard, asCondition);
                    results.put(use, result);
                }
                return result;
            }
            List<RexNode> operands = Scalars.operands(expression);
            List<RexNode> replaced = new ArrayList<>();
            List<RexNode> reached = new ArrayList<>(guard);
            for (int i = 0; i < operands.size(); i++) {
                if (expression.isA(SqlKind.CASE) && i % 2 == 1) {
                    RexNode chosen = Scalars.isTrue(replaced.get(i - 1));
                    replaced.add(replace(operands.get(i), Nodes.concat(reached, List.of(chosen)), false));
                    reached.add(Scalars.not(chosen));
                    continue;
                }
                boolean isCondition = expression.isA(SqlKind.CASE)
                        ? i + 1 < operands.size()
                        : asCondition && (expression.isA(SqlKind.AND) || expression.isA(SqlKind.OR));
                RexNode operand = replace(operands.get(i), reached, isCondition);
                replaced.add(operand);
                reached.addAll(goesOn(expression.getKind(), operand));
            }
            return Scalars.withOperands(expression, replaced);
        }

        private RexNode evaluate(RexNode call, Meaning.Subquery subquery, List<RexNode> reached, boolean asCondition) {
            List<Integer> positions = bind(call, reached);
            RelNode body = rewrite(subquery.body());
            boolean scalar = subquery.use() == Meaning.Use.SCALAR;
            boolean canFail = effects.canFail(body) || (scalar && !new Keys().hasAtMostOneRow(body));
            RexNode guard = canFail ? repeatable(reached) : Scalars.TRUE;
            if (scalar) {
                return join(Kind.SINGLE, body, subquery, positions, guard);
            }
            Witnesses witnesses = Witnesses.of(subquery.use(), body, !asCondition);
            List<RexNode> outcomes = new ArrayList<>();
            outcomes.add(join(Kind.MARK, witnesses.ofTrue(), subquery, positions, guard));
            for (RelNode ofNull : witnesses.ofNull()) {
                RexNode found = join(Kind.MARK, ofNull, subquery, positions, guard);
                outcomes.add(Scalars.and(List.of(found, Scalars.nullOf(SqlType.BOOLEAN))));
            }
            return Scalars.or(outcomes);
        }

        /** Makes a column of each value that a subquery takes from outside, and gives their positions. */
        private List<Integer> bind(RexNode call, List<RexNode> guard) {
            List<Integer> positions = new ArrayList<>();
            for (RexNode operand : Scalars.operands(call)) {
                RexNode value = replace(operand, guard, false);
                if (value instanceof RexInputRef column) {
                    positions.add(column.getIndex());
                } else {
                    positions.add(Nodes.width(input));
                    input = Nodes.extend(
                            input, List.of(effects.isSafe(value) ? value : Scalars.onlyIf(repeatable(guard), value)));
                }
            }
            return positions;
        }

        /** Joins {@code body} to the input, and gives the column that this adds, or true if it adds none. */
        private RexNode join(
                Kind kind, RelNode body, Meaning.Subquery subquery, List<Integer> positions, RexNode guard) {
            int width = Nodes.width(input);
            input = new DependentJoinNode(kind, input, body, subquery.outer(), positions, guard);
            return Nodes.width(input) > width ? Nodes.column(input, width) : Scalars.TRUE;
        }
    }

    /** The guard as one condition, or none if evaluating it a second time could give another answer. */
    private RexNode repeatable(List<RexNode> guard) {
        return effects.anyVolatile(guard) ? Scalars.TRUE : Scalars.and(guard);
    }

    /** What must hold of an operand for the ones after it to be evaluated. */
    private static List<RexNode> goesOn(SqlKind operator, RexNode operand) {
        return switch (operator) {
            case AND -> List.of(Scalars.not(Scalars.isTrue(Scalars.not(operand))));
            case OR -> List.of(Scalars.not(Scalars.isTrue(operand)));
            case COALESCE -> List.of(Scalars.isNull(operand));
            default -> List.of();
        };
    }
}
