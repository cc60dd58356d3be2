package io.frazil.planner.eventtime;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.value.Timestamps;

/**
 * How far the calls of a window look from a row, in an order that begins with an ascending time.
 *
 * @param behind a distance in that time, like {@code ahead}, or {@link #ENDLESS}
 * @param rowsBehind a number of rows besides, like {@code rowsAhead}
 */
record Reach(long behind, int rowsBehind, long ahead, int rowsAhead) {
    static final long ENDLESS = Long.MAX_VALUE;

    /** Where days differ in length, the operator looks again at rows up to this long before a change. */
    private static final long CALENDAR_MARGIN = 2 * Timestamps.MICROS_PER_DAY;

    private static final int MOST_ROWS = 10_000;
    private static final Reach NONE = new Reach(0, 0, 0, 0);
    private static final Reach ALL_BEHIND = new Reach(ENDLESS, 0, 0, 0);
    private static final Reach ALL = new Reach(ENDLESS, 0, ENDLESS, 0);

    static Reach of(Window window, Timed input) {
        Timing order = input.column(window.order().get(0).column());
        return window.calls().stream().map(call -> of(call, order, input)).reduce(NONE, Reach::and);
    }

    private static Reach of(WindowCall call, Timing order, Timed input) {
        return switch (ExpressionTiming.nameOf(call.function())) {
            case "row_number", "rank", "dense_rank" -> ALL_BEHIND;
            case "ntile", "percent_rank", "cume_dist" -> ALL;
            case "lag" -> ofNeighbor(call, -1, input.node());
            case "lead" -> ofNeighbor(call, 1, input.node());
            default ->
                of(call.frame().start(), ALL_BEHIND, order, input)
                        .and(of(call.frame().end(), ALL, order, input));
        };
    }

    private static Reach ofNeighbor(WindowCall call, int direction, PlanNode input) {
        if (call.arguments().size() < 2) {
            return ofRows(direction);
        }
        return input instanceof Project project
                        && project.expressions().get(call.arguments().get(1)) instanceof Expression.Literal offset
                        && !offset.value().isNull()
                ? ofRows(direction * offset.value().toCell().getLong())
                : ALL;
    }

    private static Reach of(WindowCall.Edge edge, Reach ifUnbounded, Timing order, Timed input) {
        if (edge instanceof WindowCall.RowOffset offset) {
            return ofRows(offset.rows());
        }
        if (edge instanceof WindowCall.ValueOffset offset) {
            Timing boundary = input.column(ExpressionTiming.columnOf(offset.boundary()));
            long margin = boundary.slack() > order.slack() ? CALENDAR_MARGIN : 0;
            return boundary.isTiedTo(order)
                    ? new Reach(
                            Math.max(0, -boundary.leastAbove(order)) + margin,
                            0,
                            Math.max(0, -order.leastAbove(boundary)),
                            0)
                    : ALL;
        }
        return edge instanceof WindowCall.CurrentRow ? NONE : ifUnbounded;
    }

    private static Reach ofRows(long offset) {
        if (offset > 0) {
            return offset > MOST_ROWS ? ALL : new Reach(0, 0, 0, (int) offset);
        }
        return offset < -MOST_ROWS ? ALL_BEHIND : new Reach(0, (int) -offset, 0, 0);
    }

    private Reach and(Reach other) {
        return new Reach(
                Math.max(behind, other.behind),
                Math.max(rowsBehind, other.rowsBehind),
                Math.max(ahead, other.ahead),
                Math.max(rowsAhead, other.rowsAhead));
    }
}
