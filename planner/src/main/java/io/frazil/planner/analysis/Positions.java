package io.frazil.planner.analysis;

import io.frazil.sql.algebra.Scalars;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds and moves the input columns that expressions refer to. */
public final class Positions {
    /** How large an expression may become by having others put in place of its columns. */
    private static final int MAX_GROWTH = 500;

    private Positions() {}

    public static ImmutableBitSet used(RexNode expression) {
        return RelOptUtil.InputFinder.bits(expression);
    }

    public static ImmutableBitSet used(List<RexNode> expressions) {
        return RelOptUtil.InputFinder.bits(expressions, null);
    }

    /** Whether {@code expression} uses no column outside {@code from} up to {@code to}. */
    public static boolean within(RexNode expression, int from, int to) {
        ImmutableBitSet used = used(expression);
        return used.isEmpty() || (used.nextSetBit(0) >= from && used.length() <= to);
    }

    /** The column that {@code expression} is, perhaps under another type with the same bits; or else -1. */
    public static int columnOf(RexNode expression) {
        return Scalars.withoutLabel(expression) instanceof RexInputRef column ? column.getIndex() : -1;
    }

    /** Whether {@code expression} uses no column, of its input or of an enclosing query. */
    public static boolean isRowIndependent(RexNode expression) {
        return !Scalars.contains(expression, part -> part instanceof RexInputRef || Scalars.isColumn(part));
    }

    public static RexNode move(RexNode expression, IntUnaryOperator target) {
        return Scalars.rewrite(
                expression,
                part -> part instanceof RexInputRef column
                        ? new RexInputRef(target.applyAsInt(column.getIndex()), column.getType())
                        : null);
    }

    public static RexNode shift(RexNode expression, int distance) {
        return distance == 0 ? expression : move(expression, column -> column + distance);
    }

    public static List<RexNode> shift(List<RexNode> expressions, int distance) {
        return expressions.stream().map(each -> shift(each, distance)).toList();
    }

    /** Puts the expression that defines each column in its place. */
    public static RexNode inline(RexNode expression, List<RexNode> definitions) {
        return Scalars.rewrite(
                expression, part -> part instanceof RexInputRef column ? definitions.get(column.getIndex()) : null);
    }

    public static List<RexNode> inline(List<RexNode> expressions, List<RexNode> definitions) {
        return expressions.stream().map(each -> inline(each, definitions)).toList();
    }

    /** Whether {@link #inline} would add little, so that nested queries cannot make it grow exponentially. */
    public static boolean inlinesCheaply(RexNode expression, List<RexNode> definitions) {
        return expression instanceof RexInputRef || growth(expression, definitions) <= MAX_GROWTH;
    }

    private static long growth(RexNode expression, List<RexNode> definitions) {
        if (expression instanceof RexInputRef column) {
            return definitions.get(column.getIndex()).nodeCount() - 1L;
        }
        long growth = 0;
        for (RexNode operand : Scalars.operands(expression)) {
            growth += growth(operand, definitions);
        }
        return growth;
    }
}
