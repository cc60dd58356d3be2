package io.frazil.planner.temporal;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.functions.CastContext;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Resolution;
import io.frazil.planner.analysis.Effects;
import io.frazil.sql.algebra.Scalars;
import java.time.ZoneId;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Reads a condition on {@code now()} as bounds on a value of the row. */
final class TimeBounds {
    /** {@code value comparison limit}: an inequality between words of one type. Only the limit depends on the time. */
    record Bound(RexNode value, Comparison comparison, RexNode limit) {}

    private final RisingLimits rising;
    private final FunctionRegistry functions;
    private final ZoneId zone;

    TimeBounds(Effects effects, FunctionRegistry functions, ZoneId zone) {
        this.rising = new RisingLimits(effects);
        this.functions = functions;
        this.zone = zone;
    }

    /** Bounds that together say what {@code condition} says; none if there are no such bounds. */
    List<Bound> of(RexNode condition) {
        if (!Effects.usesNow(condition)) {
            return List.of();
        }
        if (condition.isA(SqlKind.OR)) {
            return ofAlternatives(Scalars.operands(condition));
        }
        Comparison comparison = Scalars.comparisonOf(condition);
        if (comparison == null || comparison == Comparison.NOT_EQUAL || comparison == Comparison.NOT_DISTINCT) {
            return List.of();
        }
        RexNode left = Scalars.operands(condition).get(0);
        RexNode right = Scalars.operands(condition).get(1);
        return Effects.usesNow(right) ? of(left, comparison, right) : of(right, comparison.mirrored(), left);
    }

    private List<Bound> of(RexNode value, Comparison comparison, RexNode timed) {
        if (Effects.usesNow(value)) {
            return List.of();
        }
        if (!rising.rises(timed)) {
            Datum distance = Scalars.valueOf(value);
            return distance == null ? List.of() : ofDifference(timed, comparison.mirrored(), distance);
        }
        SqlType type = wordType(value, timed);
        if (type == null) {
            return List.of();
        }
        List<Comparison> inequalities = comparison == Comparison.EQUAL
                ? List.of(Comparison.GREATER_OR_EQUAL, Comparison.LESS_OR_EQUAL)
                : List.of(comparison);
        return inequalities.stream()
                .map(inequality -> new Bound(
                        Scalars.cast(value, type, functions), inequality, Scalars.cast(timed, type, functions)))
                .toList();
    }

    /** The type to compare in. A double tells apart the microseconds of any time counted from 1970. */
    private static @Nullable SqlType wordType(RexNode value, RexNode limit) {
        if (Effects.isTime(limit)) {
            SqlType type = Scalars.typeOf(value);
            return type.equals(Scalars.typeOf(limit)) ? type : type.withoutModifiers();
        }
        if (Effects.isInteger(limit)) {
            return SqlType.INT8;
        }
        return RisingLimits.isNumber(limit) ? SqlType.FLOAT8 : null;
    }

    /** Solves {@code now() - value < distance} and its kin for the value. */
    private List<Bound> ofDifference(RexNode difference, Comparison comparison, Datum distance) {
        List<RexNode> operands = Scalars.operands(difference);
        if (rising.isEpoch(difference) && Scalars.typeOf(operands.get(1)).kind() == TypeKind.INTERVAL) {
            double seconds = functions
                    .cast(distance, SqlType.FLOAT8, CastContext.EXPLICIT, zone)
                    .toCell()
                    .getDouble();
            return ofDifference(
                    operands.get(1), comparison, interval(Math.round(seconds * Timestamps.MICROS_PER_SECOND)));
        }
        if (!rising.nameOf(difference).equals("-") || operands.size() != 2 || !isPoint(operands.get(1))) {
            return List.of();
        }
        Datum exact = Effects.isTime(operands.get(1)) ? exact(distance) : distance;
        if (exact == null) {
            return List.of();
        }
        return Effects.usesNow(operands.get(0))
                ? of(operands.get(1), comparison.mirrored(), moved(operands.get(0), "-", exact))
                : of(operands.get(0), comparison, moved(operands.get(1), "+", exact));
    }

    private static boolean isPoint(RexNode value) {
        return Effects.isTime(value) || RisingLimits.isNumber(value);
    }

    /** The distance as it counts in a comparison, where a month is 30 days and a day 24 hours in any zone. */
    private @Nullable Datum exact(Datum distance) {
        if (distance.type().kind() != TypeKind.INTERVAL) {
            return functions.cast(distance, SqlType.INT4, CastContext.ASSIGNMENT, zone);
        }
        Interval length = new Interval().read(distance.toCell().bytes());
        boolean fits = Math.abs(length.wholeDays()) < Long.MAX_VALUE / Timestamps.MICROS_PER_DAY;
        return fits ? interval(length.wholeDays() * Timestamps.MICROS_PER_DAY + length.microsBeyondWholeDays()) : null;
    }

    private static Datum interval(long micros) {
        Bytes bytes = new Bytes();
        new Interval().set(0, 0, micros).write(bytes);
        return Datum.ofBytes(SqlType.INTERVAL, bytes);
    }

    private RexNode moved(RexNode time, String operator, Datum distance) {
        Resolution call = functions.resolveOperator(operator, List.of(Scalars.typeOf(time), distance.type()));
        List<RexNode> operands = List.of(
                Scalars.cast(time, call.argumentTypes().get(0), functions),
                Scalars.constant(functions.cast(distance, call.argumentTypes().get(1), CastContext.IMPLICIT, zone)));
        return Scalars.call(call.function().id(), operands, call.resultType());
    }

    /** Reads {@code expires IS NULL OR expires > now()} as a bound on a value that always passes for the first kind. */
    private List<Bound> ofAlternatives(List<RexNode> alternatives) {
        List<RexNode> timed = alternatives.stream().filter(Effects::usesNow).toList();
        if (timed.size() > 1) {
            return List.of();
        }
        RexNode exempt = Scalars.or(
                alternatives.stream().filter(each -> !Effects.usesNow(each)).toList());
        return of(timed.get(0)).stream()
                .map(bound -> new Bound(
                        Scalars.caseWhen(
                                List.of(exempt),
                                List.of(alwaysPassing(bound)),
                                bound.value(),
                                Scalars.typeOf(bound.value())),
                        bound.comparison(),
                        bound.limit()))
                .toList();
    }

    private static RexNode alwaysPassing(Bound bound) {
        SqlType type = Scalars.typeOf(bound.value());
        boolean greatest = bound.comparison().holds(1);
        long word = greatest ? Long.MAX_VALUE : Long.MIN_VALUE;
        if (type.kind() == TypeKind.FLOAT8) {
            word = Double.doubleToLongBits(greatest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        }
        return Scalars.constant(Datum.ofWord(type, word));
    }
}
