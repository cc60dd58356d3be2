package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Over;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Window;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds the frame of one window. */
final class FrameBinder {
    /** More than any partition has, and few enough to add to a group's number. */
    private static final long MOST_GROUPS = Long.MAX_VALUE / 2;

    private final Scope scope;
    private final Window window;
    private List<Ordering> order;

    /** A frame with the order that it counts in, which for RANGE may have been cast to a type that takes offsets. */
    record Frame(List<Ordering> order, WindowCall.Unit unit, Over.Edge start, Over.Edge end) {}

    FrameBinder(Scope scope, Window window, List<Ordering> order) {
        this.scope = scope;
        this.window = window;
        this.order = order;
    }

    Frame bind() {
        Window.Frame frame = window.frame();
        if (frame == null) {
            return new Frame(
                    order,
                    WindowCall.Unit.RANGE,
                    new Over.Fixed(new WindowCall.Unbounded()),
                    new Over.Fixed(new WindowCall.CurrentRow()));
        }
        if (frame.unit() == Window.Unit.GROUPS && order.isEmpty()) {
            throw Errors.at(window.position(), SqlState.WINDOWING_ERROR, "GROUPS mode requires an ORDER BY clause");
        }
        boolean rows = frame.unit() != Window.Unit.RANGE;
        Over.Edge start = edge(frame.start(), rows, "starting");
        Over.Edge end = edge(frame.end(), rows, "ending");
        return new Frame(order, rows ? WindowCall.Unit.ROWS : WindowCall.Unit.RANGE, start, end);
    }

    /** A GROUPS frame, bound as if it counted rows, as a RANGE over the numbers of the peer groups. */
    static Frame overGroups(Frame counted, RexNode groupNumber) {
        return new Frame(
                List.of(new Ordering(groupNumber, false, false)),
                WindowCall.Unit.RANGE,
                overGroups(counted.start(), groupNumber),
                overGroups(counted.end(), groupNumber));
    }

    private static Over.Edge overGroups(Over.Edge edge, RexNode groupNumber) {
        if (edge instanceof Over.Fixed fixed && fixed.edge() instanceof WindowCall.RowOffset offset) {
            RexNode groups = Scalars.bigint(Math.min(offset.rows(), MOST_GROUPS));
            return new Over.Boundary(Scalars.call("+(int8,int8)", List.of(groupNumber, groups), SqlType.INT8));
        }
        return edge;
    }

    private Over.Edge edge(Window.Edge edge, boolean rows, String which) {
        if (edge.offset() == null) {
            boolean current = edge.direction() == Window.Direction.CURRENT_ROW;
            return new Over.Fixed(current ? new WindowCall.CurrentRow() : new WindowCall.Unbounded());
        }
        Clause clause = rows ? Clause.ROWS : Clause.RANGE;
        Value offset = new TermBinder(scope.in(clause)).bind(edge.offset());
        LimitBinder.refuseColumns(offset, scope, clause.name());
        boolean preceding = edge.direction() == Window.Direction.PRECEDING;
        return rows ? rowOffset(offset, preceding, which) : valueOffset(offset, preceding, which);
    }

    private Over.Edge rowOffset(Value offset, boolean preceding, String which) {
        long rows = constant(offset.with(scope.coercions().argument(offset, SqlType.INT8, "ROWS")), which)
                .toCell()
                .getLong();
        if (rows < 0) {
            throw Errors.at(
                    0, SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE, "frame " + which + " offset must not be negative");
        }
        return new Over.Fixed(new WindowCall.RowOffset(preceding ? -rows : rows));
    }

    private Over.Edge valueOffset(Value offset, boolean preceding, String which) {
        if (order.size() != 1) {
            throw Errors.at(
                    window.position(),
                    SqlState.WINDOWING_ERROR,
                    "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column");
        }
        Coercions coercions = scope.coercions();
        Ordering key = order.get(0);
        Value written = offset.with(key.value());
        String problem =
                "RANGE with offset PRECEDING/FOLLOWING is not supported for column type " + Errors.show(written.type());
        SqlType keyType = switch (written.type().kind()) {
            case INT2, INT4, INT8 -> SqlType.INT8;
            case FLOAT4, FLOAT8 -> SqlType.FLOAT8;
            case DATE -> SqlType.TIMESTAMP;
            // A time would wrap around midnight.
            case TIME -> SqlType.INTERVAL;
            case NUMERIC, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> written.type();
            default -> throw Errors.at(offset.position(), SqlState.FEATURE_NOT_SUPPORTED, problem);
        };
        boolean dated = keyType.kind().isTimestamp();
        RexNode distance =
                coercions.tryCast(offset, dated ? SqlType.INTERVAL : keyType.withoutModifiers(), CastContext.IMPLICIT);
        if (distance == null) {
            throw Errors.at(
                            offset.position(),
                            SqlState.FEATURE_NOT_SUPPORTED,
                            problem + " and offset type " + Errors.show(offset.type()))
                    .withHint("Cast the offset value to an appropriate type.");
        }
        Datum size = constant(offset.with(distance), which);
        if (isInvalidSize(size)) {
            throw Errors.at(
                    0,
                    SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
                    "invalid preceding or following size in window function");
        }
        Value value = written.with(coercions.cast(written, keyType, CastContext.EXPLICIT));
        if (written.is(TypeKind.DATE) || written.is(TypeKind.TIME)) {
            order = List.of(new Ordering(value.node(), key.descending(), key.nullsFirst()));
        }
        String symbol = preceding == key.descending() ? "+" : "-";
        return new Over.Boundary(
                coercions.operator(symbol, List.of(value, offset.with(Scalars.constant(size))), offset.position()));
    }

    private static boolean isInvalidSize(Datum size) {
        if (size.type().kind() == TypeKind.INTERVAL) {
            return new Interval().read(size.toCell().bytes()).signum() < 0;
        }
        return !(Double.parseDouble(TextForm.show(size, ZoneOffset.UTC)) >= 0);
    }

    private Datum constant(Value offset, String which) {
        Datum value = new DirectExpressions(scope.binding()).constant(offset, "a frame offset");
        if (value.isNull()) {
            throw Errors.at(0, SqlState.NULL_VALUE_NOT_ALLOWED, "frame " + which + " offset must not be null");
        }
        return value;
    }
}
