package io.frazil.sql.binder;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FromItem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/** The rules of lookup joins and ASOF joins. */
final class TemporalJoins {
    private TemporalJoins() {}

    /** Whether an item is a relation FOR SYSTEM_TIME AS OF PROCTIME(). */
    static boolean isLookedUp(FromItem item) {
        return item instanceof FromItem.Table table
                && table.asOf() != null
                && !table.asOf().version()
                && ContextFunctions.isProcessingTime(table.asOf().value());
    }

    /** The item without the clause that {@link #isLookedUp} finds. */
    static FromItem plain(FromItem item) {
        return isLookedUp(item) && item instanceof FromItem.Table table
                ? new FromItem.Table(table.name(), null, table.alias())
                : item;
    }

    static SqlException misplacedLookup(int position) {
        return Errors.unsupported(position, "FOR SYSTEM_TIME AS OF PROCTIME() in this place")
                .withHint("Use it on the right side of JOIN or LEFT JOIN.");
    }

    /** The join of two bound sides. {@code sides} is INNER, LEFT, RIGHT or FULL, as the join pads its rows. */
    static Relation join(
            Scope scope, FromItem.Join join, Join.Kind sides, Relation left, Relation right, RexNode condition) {
        boolean asOf = join.kind() == FromItem.JoinKind.ASOF_INNER || join.kind() == FromItem.JoinKind.ASOF_LEFT;
        boolean lookup = isLookedUp(join.right());
        if (lookup && (asOf || (sides != Join.Kind.INNER && sides != Join.Kind.LEFT))) {
            throw misplacedLookup(join.position());
        }
        // An ad-hoc query has only one moment at which to look up.
        if (!asOf && !(lookup && scope.binding().isMaintained())) {
            return scope.algebra().join(sides, left, right, condition);
        }
        if (!Collections.disjoint(right.outer(), left.columns())) {
            throw Errors.unsupported(join.position(), "LATERAL in an ASOF join");
        }
        Map<Boolean, List<RexNode>> byRightOnly = Scalars.conjuncts(condition).stream()
                .collect(Collectors.partitioningBy(conjunct -> !uses(conjunct, left)));
        List<RexNode> linking = requireNonNull(byRightOnly.get(false));
        if (linking.stream().anyMatch(Scalars::hasSubquery)) {
            throw Errors.unsupported(join.position(), "a subquery in the condition of a lookup join or ASOF join");
        }
        if (asOf) {
            checkAsOf(linking, left, right, join.position());
        }
        Relation candidates = scope.algebra().filter(right, Scalars.and(requireNonNull(byRightOnly.get(true))));
        return scope.algebra().join(kind(asOf, sides == Join.Kind.LEFT), left, candidates, Scalars.and(linking));
    }

    private static Join.Kind kind(boolean asOf, boolean padded) {
        if (asOf) {
            return padded ? Join.Kind.LEFT_ASOF : Join.Kind.ASOF;
        }
        return padded ? Join.Kind.LEFT_LOOKUP : Join.Kind.LOOKUP;
    }

    private static void checkAsOf(List<RexNode> conjuncts, Relation left, Relation right, int position) {
        List<RexNode> others = conjuncts.stream()
                .filter(conjunct -> uses(conjunct, right))
                .filter(conjunct -> !isLink(conjunct, left, right) || !isEquality(conjunct))
                .toList();
        if (others.size() != 1 || !isLink(others.get(0), left, right)) {
            throw Errors.at(
                            position,
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "an ASOF join must compare its sides by exactly one inequality, and otherwise by equalities")
                    .withHint("Write ON a.key = b.key AND a.time >= b.time, and put other conditions in WHERE.");
        }
    }

    private static boolean isEquality(RexNode comparison) {
        return Scalars.comparisonOf(comparison) == Comparison.EQUAL
                || Scalars.comparisonOf(comparison) == Comparison.NOT_DISTINCT;
    }

    /** Whether a condition on both sides compares something of one with something of the other. */
    private static boolean isLink(RexNode conjunct, Relation left, Relation right) {
        Comparison comparison = Scalars.comparisonOf(conjunct);
        return comparison != null
                && comparison != Comparison.NOT_EQUAL
                && Scalars.operands(conjunct).stream().noneMatch(side -> uses(side, left) && uses(side, right));
    }

    private static boolean uses(RexNode expression, Relation side) {
        return !Collections.disjoint(Scalars.columnsOf(expression), side.columns());
    }
}
