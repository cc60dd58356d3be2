package io.frazil.planner.eventtime;

import static java.util.Objects.requireNonNull;

import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One join. If its keys equate two times that have watermarks, it joins windows, which close as groups do. Otherwise a
 * condition {@code a >= b}, where {@code b} has a watermark, shows that rows with {@code a} below it will match no more.
 */
final class JoinTiming {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    /** A condition that {@code value}, of one side, is at least something that {@code gate} keeps above a watermark. */
    private record Floor(Timing value, Watermark watermark, Closing.Gate gate) {}

    private final Join join;
    private final List<Timed> sides;
    private final ExpressionTiming expressions;
    private final int leftWidth;
    private final List<Timing> joined = new ArrayList<>();

    JoinTiming(Join join, Timed left, Timed right, ExpressionTiming expressions) {
        this.join = join;
        this.expressions = expressions;
        // A relation may be joined with itself, and its two sides are not tied.
        Object side = new Object();
        List<Timing> rightColumns = right.columns().stream()
                .map(each -> new Timing(List.of(side, each.origin()), each.offset(), each.slack(), each.watermark()))
                .toList();
        sides = List.of(left, new Timed(right.node(), rightColumns, right.appendOnly()));
        leftWidth = left.columns().size();
        sides.forEach(each -> joined.addAll(each.columns()));
    }

    Timed lookup(boolean appendOnly) {
        Timed left = sides.get(LEFT);
        Optional<Integer> time = appendOnly ? Optional.empty() : left.timeAmong(Nodes.range(0, leftWidth));
        PlanNode node = new Lookup(over(join.keys()), appendOnly, time.stream().toList());
        if (time.isPresent()) {
            Closing.Gate gate = left.gate(LEFT, time.get());
            node = new Closing(node, List.of(gate), List.of(release(LEFT, time.get(), gate.watermark(), 0)));
        }
        return Timed.padded(node, left.columns(), appendOnly);
    }

    Timed plain() {
        return join.keys().stream()
                .filter(key -> bothWatermarks(key) != null)
                .min(Comparator.comparing(key -> !joined.get(key.left()).isWindowed()))
                .map(this::ofWindows)
                .orElseGet(this::ofIntervals);
    }

    private Timed ofWindows(Join.Condition time) {
        Watermark both = requireNonNull(bothWatermarks(time));
        List<Join.Condition> keys = new ArrayList<>(join.keys());
        keys.add(0, keys.remove(keys.indexOf(time)));
        PlanNode node = new Closing(
                over(List.copyOf(keys)),
                List.of(new Closing.Gate(LEFT, time.left(), both), new Closing.Gate(RIGHT, time.right(), both)),
                List.of(new Closing.Release(
                        Closing.Part.GROUPS, join.left().types().get(time.left()), both, 0)));
        return result(node, side -> sides.get(side).boundedBy(columnOf(time, side), both));
    }

    private Timed ofIntervals() {
        Set<Closing.Gate> gates = new LinkedHashSet<>();
        List<Closing.Release> releases = new ArrayList<>();
        Join.Condition range = join.range();
        for (int side = LEFT; range != null && side <= RIGHT; side++) {
            int column = columnOf(range, side);
            for (Floor floor : canFree(side) ? floors(side) : List.<Floor>of()) {
                Watermark needed = sides.get(side).column(column).given(floor.value, floor.watermark);
                if (needed != null) {
                    gates.add(floor.gate);
                    releases.add(release(side, column, needed, 0));
                    break;
                }
            }
        }
        Watermark both = range == null ? null : bothWatermarks(range);
        if (join.kind().isAsOf() && range != null && range.comparison().holds(1) && both != null) {
            // Of the right rows that both watermarks have passed, only the latest can be the nearest again.
            gates.add(sides.get(LEFT).gate(LEFT, range.left()));
            releases.add(release(RIGHT, range.right(), both, 1));
        }
        Join operator = over(join.keys());
        PlanNode node =
                releases.isEmpty() ? operator : new Closing(operator, List.copyOf(gates), List.copyOf(releases));
        return result(node, this::boundedByFloors);
    }

    /** Whether the operator reads a side's rows only to pair them with a change that they match. */
    private boolean canFree(int side) {
        return switch (join.kind()) {
            case INNER, LEFT, RIGHT, FULL -> true;
            case SEMI, ANTI, MARK -> side == LEFT || join.residual() != null;
            case THRESHOLD, ASOF, LEFT_ASOF -> side == LEFT;
            case SINGLE, LOOKUP, LEFT_LOOKUP -> false;
        };
    }

    /** A row's result changes when it does, or when a row of the other side that matches it does. */
    private List<Timing> boundedByFloors(int side) {
        List<Floor> floors = join.kind().isAsOf() && side == RIGHT ? List.of() : floors(side);
        return sides.get(side).columns().stream()
                .map(column -> column.with(floors.stream()
                        .map(floor -> Timing.least(column.watermark(), column.given(floor.value, floor.watermark)))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null)))
                .toList();
    }

    private List<Floor> floors(int side) {
        List<Floor> floors = new ArrayList<>();
        for (Expression condition : conditions()) {
            if (condition instanceof Expression.Compare compare
                    && compare.comparison().holds(1) != compare.comparison().holds(-1)) {
                boolean leftIsGreater = compare.comparison().holds(1);
                Expression greater = leftIsGreater ? compare.left() : compare.right();
                Expression lesser = leftIsGreater ? compare.right() : compare.left();
                Watermark watermark = expressions.of(lesser, joined).watermark();
                if (watermark != null && sideOf(greater) == side && sideOf(lesser) == 1 - side) {
                    int column = ExpressionTiming.columnOf(lesser) - (side == LEFT ? leftWidth : 0);
                    Closing.Gate gate = sides.get(1 - side).gate(1 - side, column);
                    floors.add(new Floor(expressions.of(greater, joined), watermark, gate));
                }
            }
        }
        return floors;
    }

    private List<Expression> conditions() {
        List<Expression> conditions = new ArrayList<>();
        Join.Condition range = join.range();
        if (range != null) {
            conditions.add(new Expression.Compare(
                    range.comparison(),
                    new Expression.Input(range.left(), join.left().types().get(range.left())),
                    new Expression.Input(
                            leftWidth + range.right(), join.right().types().get(range.right()))));
        }
        Expression residual = join.residual();
        if (residual != null) {
            (residual instanceof Expression.And and ? and.operands() : List.of(residual))
                    .forEach(condition -> conditions.add(withSidesApart(condition)));
        }
        return conditions;
    }

    /** Reads {@code a - b < c} as {@code a < b + c}. The result is only looked at, never run. */
    private static Expression withSidesApart(Expression condition) {
        if (condition instanceof Expression.Compare compare
                && compare.left() instanceof Expression.Call difference
                && ExpressionTiming.nameOf(difference.function()).equals("-")
                && difference.operands().size() == 2
                && compare.right() instanceof Expression.Literal distance) {
            Expression subtracted = difference.operands().get(1);
            return new Expression.Compare(
                    compare.comparison(),
                    difference.operands().get(0),
                    new Expression.Call("+", List.of(subtracted, distance), subtracted.type()));
        }
        return condition;
    }

    private int sideOf(Expression expression) {
        int column = ExpressionTiming.columnOf(expression);
        return column < 0 ? column : column < leftWidth ? LEFT : RIGHT;
    }

    /** A side that is padded with nulls has no watermarks, because a null can come and go at any time. */
    private Timed result(PlanNode node, IntFunction<List<Timing>> bounded) {
        Join.Kind kind = join.kind();
        boolean padsLeft = kind == Join.Kind.RIGHT || kind == Join.Kind.FULL;
        List<Timing> columns = new ArrayList<>(padsLeft ? sides.get(LEFT).unbounded() : bounded.apply(LEFT));
        if (kind.givesRight()) {
            columns.addAll(kind.padsRight() ? sides.get(RIGHT).unbounded() : bounded.apply(RIGHT));
        }
        boolean onlyAdds = kind == Join.Kind.INNER || kind == Join.Kind.SEMI;
        return Timed.padded(node, columns, onlyAdds && sides.stream().allMatch(Timed::appendOnly));
    }

    private @Nullable Watermark bothWatermarks(Join.Condition condition) {
        return Timing.least(
                joined.get(condition.left()).watermark(),
                joined.get(leftWidth + condition.right()).watermark());
    }

    private Closing.Release release(int side, int column, Watermark watermark, int kept) {
        return new Closing.Release(
                side == LEFT ? Closing.Part.LEFT_ROWS : Closing.Part.RIGHT_ROWS,
                join.inputs().get(side).types().get(column),
                watermark,
                kept);
    }

    private static int columnOf(Join.Condition condition, int side) {
        return side == LEFT ? condition.left() : condition.right();
    }

    private Join over(List<Join.Condition> keys) {
        return new Join(
                join.kind(),
                sides.get(LEFT).node(),
                sides.get(RIGHT).node(),
                keys,
                join.range(),
                join.residual(),
                packs(LEFT),
                packs(RIGHT));
    }

    /**
     * Packed rows are not merged when they are equal, so a side is packed only if it holds events: rows that stay, and
     * that carry a time of their own. A pack is freed by the greatest value in its range column, so it must be found by
     * that value too.
     */
    private boolean packs(int side) {
        Join.Condition range = join.range();
        List<SqlType> types = join.inputs().get(side).types();
        return join.kind() == Join.Kind.INNER
                && sides.get(side).appendOnly()
                && (range == null || range.comparison().holds(side == LEFT ? 1 : -1))
                && IntStream.range(0, types.size())
                        .filter(column -> join.keys().stream().noneMatch(key -> columnOf(key, side) == column))
                        .filter(column -> !sides.get(side).column(column).isWindowed())
                        .mapToObj(column -> types.get(column).kind())
                        .anyMatch(TypeKind::isTimestamp);
    }
}
