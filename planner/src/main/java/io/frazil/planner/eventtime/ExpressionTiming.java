package io.frazil.planner.eventtime;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Watermark;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.functions.FunctionIds;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows timings through the expressions that never fall as one column rises. */
final class ExpressionTiming {
    private static final long CLOCK_CHANGE_MICROS = 2 * Timestamps.MICROS_PER_HOUR;
    private static final long LONGEST_DAYS = 3_660_000;

    private final boolean fixedOffset;

    ExpressionTiming(ZoneId zone) {
        fixedOffset = zone.getRules().isFixedOffset();
    }

    Timing of(Expression expression, List<Timing> columns) {
        if (expression instanceof Expression.Input column) {
            return columns.get(column.index());
        }
        List<Expression> varying = varying(expression);
        if (!(expression instanceof Expression.Call call) || varying.size() != 1) {
            return Timing.of(null);
        }
        Expression argument = varying.get(0);
        Timing timing = of(argument, columns);
        if (call.function().equals(FunctionIds.RELABEL)) {
            return timing;
        }
        Timing shifted = shifted(call, argument, timing);
        if (shifted != null) {
            return shifted;
        }
        Watermark watermark = timing.watermark();
        if (watermark == null || !rises(call, argument)) {
            return Timing.of(null);
        }
        List<Expression> operands = new ArrayList<>(call.operands());
        operands.set(operands.indexOf(argument), new Expression.Input(0, argument.type()));
        Expression function = new Expression.Call(call.function(), List.copyOf(operands), call.type());
        return Timing.of(new Watermark.Mapped(watermark, argument.type(), function));
    }

    /** The only column in an expression that has a watermark or is tied to a column; or -1. */
    static int columnOf(Expression expression) {
        if (expression instanceof Expression.Input column) {
            return column.index();
        }
        List<Expression> varying = varying(expression);
        return varying.size() == 1 ? columnOf(varying.get(0)) : -1;
    }

    private static List<Expression> varying(Expression expression) {
        return expression.operands().stream()
                .filter(operand -> !(operand instanceof Expression.Literal))
                .toList();
    }

    /** The timing of a call that adds or subtracts a constant in the argument's own units; or null. */
    private @Nullable Timing shifted(Expression.Call call, Expression argument, Timing timing) {
        int position = call.operands().indexOf(argument);
        boolean subtracts = nameOf(call).equals("-") && position == 0;
        if (call.operands().size() != 2
                || !(subtracts || nameOf(call).equals("+"))
                || !(call.operands().get(1 - position) instanceof Expression.Literal constant)
                || constant.value().isNull()) {
            return null;
        }
        int sign = subtracts ? -1 : 1;
        TypeKind kind = argument.type().kind();
        if (constant.type().kind().isInteger() && (kind.isInteger() || kind == TypeKind.DATE)) {
            return timing.plus(sign * constant.value().toCell().getLong(), 0);
        }
        if (constant.type().kind() != TypeKind.INTERVAL || !kind.isTimestamp()) {
            return null;
        }
        Interval interval = new Interval().read(constant.value().toCell().bytes());
        if (interval.months() != 0 || Math.abs(interval.wholeDays()) > LONGEST_DAYS) {
            return null;
        }
        boolean byCalendar = interval.days() != 0 && kind == TypeKind.TIMESTAMPTZ && !fixedOffset;
        return timing.plus(
                sign * (interval.wholeDays() * Timestamps.MICROS_PER_DAY + interval.microsBeyondWholeDays()),
                byCalendar ? CLOCK_CHANGE_MICROS : 0);
    }

    private boolean rises(Expression.Call call, Expression argument) {
        TypeKind from = argument.type().kind();
        TypeKind to = call.type().kind();
        if (from.isInteger() && to.isInteger()) {
            return nameOf(call).equals("/")
                    && call.operands().get(1) instanceof Expression.Literal divisor
                    && !divisor.value().isNull()
                    && divisor.value().toCell().getLong() > 0;
        }
        if (!from.isDated() || !to.isDated()) {
            return false;
        }
        if (call.operands().size() == 1) {
            // A cast. Local times repeat when the clocks go back.
            return fixedOffset || from == to || from == TypeKind.DATE || to == TypeKind.DATE;
        }
        return from == TypeKind.DATE
                ? to == TypeKind.TIMESTAMP
                        && call.operands().indexOf(argument) == 0
                        && Set.of("+", "-").contains(nameOf(call))
                : call.operands().indexOf(argument) == 1
                        && Set.of("date_trunc", "date_bin").contains(nameOf(call));
    }

    static String nameOf(String functionId) {
        return functionId.replaceFirst("\\(.*", "");
    }

    private static String nameOf(Expression.Call call) {
        return nameOf(call.function());
    }
}
