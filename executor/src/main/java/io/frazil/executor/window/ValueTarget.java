package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Interval;
import io.frazil.executor.expression.Scalar;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;

/** The current row's ordering value plus or minus a constant. */
final class ValueTarget implements RangeEdge.Target {
    /** More than a sum can fall back when a month's last days all become one, or when the clocks change. */
    private static final long CALENDAR_SLACK = TimeUnit.DAYS.toMicros(2);

    private final Scalar boundary;
    private final SortKey order;
    private final KeyForm form;
    private final Batch input;
    private final boolean integer;
    private final long slack;
    private final Cell scratch = new Cell();

    ValueTarget(Expression expression, Scalar boundary, SortKey order, Partition partition) {
        this.boundary = boundary;
        this.order = order;
        SqlType type = expression.type();
        form = KeyForm.of(type, order.descending(), order.nullsFirst());
        input = partition.environment().workspace().newBatch(partition.types());
        integer = type.isWord() && type.kind() != TypeKind.FLOAT4 && type.kind() != TypeKind.FLOAT8;
        slack = canFallBack(expression, partition.environment().zone()) ? CALENDAR_SLACK : 0;
    }

    @Override
    public void write(RowCursor row, int lean, Bytes out) {
        Cell value = evaluate(row);
        long shift = lean * (order.descending() ? -slack : slack);
        if (shift != 0 && !value.isNull()) {
            long clamped = Math.max(Long.MIN_VALUE + slack, Math.min(value.getLong(), Long.MAX_VALUE - slack));
            value = scratch.setLong(clamped + shift);
        }
        form.write(value, out.clear());
    }

    private Cell evaluate(RowCursor row) {
        try {
            return boundary.evaluate(row.load(input), 0);
        } catch (SqlException overflow) {
            // The boundary is beyond the type's range, on the side that the value is near.
            Cell value = input.column(order.column()).get(0, scratch);
            return integer ? scratch.setLong(value.getLong() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : value;
        }
    }

    /** Whether a later row can have an earlier boundary. */
    private static boolean canFallBack(Expression boundary, ZoneId zone) {
        TypeKind kind = boundary.type().kind();
        if (!kind.isTimestamp()) {
            return false;
        }
        boolean daysVary = kind == TypeKind.TIMESTAMPTZ && !zone.getRules().isFixedOffset();
        for (Expression part : boundary.parts()) {
            if (part.type().kind() == TypeKind.INTERVAL) {
                if (!(part instanceof Expression.Literal literal)
                        || literal.value().isNull()) {
                    return true;
                }
                Interval offset = new Interval().read(literal.value().toCell().bytes());
                if (offset.months() != 0 || (daysVary && offset.days() != 0)) {
                    return true;
                }
            }
        }
        return false;
    }
}
