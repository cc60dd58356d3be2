package io.frazil.planner.rewrite;

import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.planner.analysis.Constants;
import io.frazil.planner.analysis.Nulls;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the logical operators in their simplest form, from operands that are already in theirs. */
final class Logic {
    private Logic() {}

    static RexNode and(List<RexNode> operands) {
        return operands.contains(Scalars.FALSE) ? Scalars.FALSE : Scalars.and(operands);
    }

    static RexNode or(List<RexNode> operands) {
        return operands.contains(Scalars.TRUE) ? Scalars.TRUE : Scalars.or(operands);
    }

    /** Moves the negation inwards, so that comparisons show and can become keys or bounds. */
    static RexNode not(RexNode operand) {
        List<RexNode> inner = Scalars.operands(operand);
        return switch (operand.getKind()) {
            case NOT -> inner.get(0);
            case AND -> or(inner.stream().map(Logic::not).toList());
            case OR -> and(inner.stream().map(Logic::not).toList());
            case EQUALS -> Scalars.compare(Comparison.NOT_EQUAL, inner.get(0), inner.get(1));
            case NOT_EQUALS -> Scalars.compare(Comparison.EQUAL, inner.get(0), inner.get(1));
            case LESS_THAN -> Scalars.compare(Comparison.GREATER_OR_EQUAL, inner.get(0), inner.get(1));
            case LESS_THAN_OR_EQUAL -> Scalars.compare(Comparison.GREATER, inner.get(0), inner.get(1));
            case GREATER_THAN -> Scalars.compare(Comparison.LESS_OR_EQUAL, inner.get(0), inner.get(1));
            case GREATER_THAN_OR_EQUAL -> Scalars.compare(Comparison.LESS, inner.get(0), inner.get(1));
            default -> {
                if (Scalars.valueOf(operand) == null) {
                    yield Scalars.not(operand);
                }
                yield Nulls.isNullConstant(operand) ? operand : truth(operand.equals(Scalars.FALSE));
            }
        };
    }

    static RexNode isNull(RexNode operand, ImmutableBitSet notNull) {
        if (Nulls.isNullConstant(operand)) {
            return Scalars.TRUE;
        }
        return Nulls.isNeverNull(operand, notNull) ? Scalars.FALSE : Scalars.isNull(Scalars.withoutLabel(operand));
    }

    /** A comparison; only NOT_DISTINCT may have a null constant as an operand. */
    static RexNode compare(Comparison comparison, RexNode left, RexNode right) {
        if (Nulls.isNullConstant(left) || Nulls.isNullConstant(right)) {
            return isNull(Nulls.isNullConstant(left) ? right : left, ImmutableBitSet.of());
        }
        Datum one = Scalars.valueOf(left);
        Datum other = Scalars.valueOf(right);
        if (one != null && other != null) {
            return truth(comparison.holds(Constants.compare(one, other)));
        }
        return Scalars.compare(comparison, Scalars.withoutLabel(left), Scalars.withoutLabel(right));
    }

    /** A CASE of alternating conditions and results, and a last result, without the branches that cannot be reached. */
    static RexNode choose(List<RexNode> operands, SqlType type) {
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> results = new ArrayList<>();
        RexNode otherwise = operands.get(operands.size() - 1);
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            RexNode condition = asCondition(operands.get(i));
            if (condition.equals(Scalars.TRUE)) {
                otherwise = operands.get(i + 1);
                break;
            }
            if (!condition.equals(Scalars.FALSE)) {
                conditions.add(condition);
                results.add(operands.get(i + 1));
            }
        }
        return conditions.isEmpty()
                ? Scalars.relabel(otherwise, type)
                : Scalars.caseWhen(conditions, results, otherwise, type);
    }

    static RexNode coalesce(List<RexNode> operands, SqlType type, ImmutableBitSet notNull) {
        List<RexNode> reachable = new ArrayList<>();
        for (RexNode operand : operands) {
            if (!Nulls.isNullConstant(operand)) {
                reachable.add(operand);
            }
            if (Nulls.isNeverNull(operand, notNull)) {
                break;
            }
        }
        return switch (reachable.size()) {
            case 0 -> Scalars.nullOf(type);
            case 1 -> Scalars.relabel(reachable.get(0), type);
            default -> Scalars.coalesce(reachable, type);
        };
    }

    /** An expression that is true exactly when {@code expression} is, though it may be false where that is null. */
    static RexNode asCondition(RexNode expression) {
        List<RexNode> operands = Scalars.operands(expression);
        return switch (expression.getKind()) {
            case AND -> and(operands.stream().map(Logic::asCondition).toList());
            case OR -> or(operands.stream().map(Logic::asCondition).toList());
            case EQUALS, IS_NOT_DISTINCT_FROM ->
                operands.get(1).equals(Scalars.TRUE) ? asCondition(operands.get(0)) : expression;
            default -> Nulls.isNullConstant(expression) ? Scalars.FALSE : expression;
        };
    }

    private static RexNode truth(boolean value) {
        return value ? Scalars.TRUE : Scalars.FALSE;
    }
}
