package io.frazil.iceberg.scan;

import static org.apache.iceberg.expressions.Expressions.alwaysFalse;
import static org.apache.iceberg.expressions.Expressions.alwaysTrue;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression.And;
import io.frazil.core.plan.Expression.Compare;
import io.frazil.core.plan.Expression.Input;
import io.frazil.core.plan.Expression.IsNull;
import io.frazil.core.plan.Expression.Literal;
import io.frazil.core.plan.Expression.Not;
import io.frazil.core.plan.Expression.Or;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Makes of a SQL condition an Iceberg filter that holds for every row for which the condition is true. It may hold for
 * others too. Negations are pushed to the comparisons, because Iceberg's logic has no unknown.
 */
final class Pushdown {
    private static final Pattern TRUNCATE = Pattern.compile("truncate\\[(\\d+)]");

    private final Table table;
    private final List<NestedField> fields;

    /** The filter names columns as the table now does, and the condition's inputs are {@code fields}. */
    Pushdown(Table table, List<NestedField> fields) {
        this.table = table;
        this.fields = fields;
    }

    /** A filter for the rows for which a condition has the value {@code wanted}, which is never null. */
    Expression where(io.frazil.core.plan.Expression condition, boolean wanted) {
        if (condition instanceof Not not) {
            return where(not.operand(), !wanted);
        }
        if (condition instanceof And || condition instanceof Or) {
            List<Expression> parts = condition.operands().stream()
                    .map(operand -> where(operand, wanted))
                    .toList();
            return (condition instanceof And) == wanted
                    ? joined(parts, alwaysTrue(), Expressions::and)
                    : joined(parts, alwaysFalse(), Expressions::or);
        }
        if (condition instanceof IsNull test && test.operand() instanceof Input input) {
            return nullTest(input, wanted);
        }
        if (condition instanceof Input input) {
            return compared(input, Comparison.EQUAL, Datum.ofBoolean(true), wanted);
        }
        if (condition instanceof Compare compare) {
            if (compare.left() instanceof Input input && compare.right() instanceof Literal literal) {
                return compared(input, compare.comparison(), literal.value(), wanted);
            }
            if (compare.right() instanceof Input input && compare.left() instanceof Literal literal) {
                return compared(input, compare.comparison().mirrored(), literal.value(), wanted);
            }
        }
        if (condition instanceof Literal literal) {
            Cell value = literal.value().toCell();
            return !value.isNull() && value.getBoolean() == wanted ? alwaysTrue() : alwaysFalse();
        }
        return alwaysTrue();
    }

    /** Iceberg evaluates by recursion, so the tree is kept shallow. */
    private static Expression joined(List<Expression> parts, Expression empty, BinaryOperator<Expression> join) {
        if (parts.size() <= 1) {
            return parts.isEmpty() ? empty : parts.get(0);
        }
        int half = parts.size() / 2;
        return join.apply(
                joined(parts.subList(0, half), empty, join), joined(parts.subList(half, parts.size()), empty, join));
    }

    /** Null for a column that is nested, or that the table has since dropped or given another type. */
    private @Nullable String nameOf(Input input) {
        NestedField read = fields.get(input.index());
        NestedField now = table.schema().findField(read.fieldId());
        return now != null && now.type().isPrimitiveType() && now.type().equals(read.type()) ? now.name() : null;
    }

    private Expression nullTest(Input input, boolean isNull) {
        String name = nameOf(input);
        return name == null ? alwaysTrue() : isNull ? Expressions.isNull(name) : Expressions.notNull(name);
    }

    private Expression compared(Input input, Comparison comparison, Datum constant, boolean wanted) {
        if (constant.isNull()) {
            return comparison == Comparison.NOT_DISTINCT ? nullTest(input, wanted) : alwaysFalse();
        }
        String name = nameOf(input);
        boolean below = comparison.holds(-1) == wanted;
        boolean equal = comparison.holds(0) == wanted;
        boolean above = comparison.holds(1) == wanted;
        if (name == null
                || (below && above)
                || constant.type().kind().keyFamily() != input.type().kind().keyFamily()) {
            return alwaysTrue();
        }
        Operation operation = below
                ? equal ? Operation.LT_EQ : Operation.LT
                : above ? equal ? Operation.GT_EQ : Operation.GT : Operation.EQ;
        Cell value = constant.toCell();
        return switch (fields.get(input.index()).type().typeId()) {
            case FLOAT, DOUBLE -> floats(name, operation, value.getDouble(), input.type());
            case DECIMAL -> decimals(name, operation, new Decimal().read(value.bytes()), input.type());
            case INTEGER, LONG ->
                input.type().kind() == TypeKind.OID || constant.type().kind() == TypeKind.OID
                        ? alwaysTrue()
                        : integers(name, operation, value.getLong(), fields.get(input.index()));
            case BOOLEAN, DATE, TIME, TIMESTAMP, STRING, BINARY -> {
                Object held = exactly(value, input.type().kind());
                yield held == null ? alwaysTrue() : Expressions.predicate(operation, name, held);
            }
            // Writers disagree on the order of UUIDs, and nanoseconds are cut off when they are read.
            default -> alwaysTrue();
        };
    }

    /** The value as Iceberg holds it, or null if Iceberg cannot hold it or would order it in another way. */
    private static @Nullable Object exactly(Cell value, TypeKind column) {
        long word = value.getLong();
        return switch (column) {
            case BOOLEAN -> value.getBoolean();
            case DATE -> Dates.isFinite(word) ? (Object) (int) word : null;
            case TIME -> word;
            // The hours of a later time overflow the integer that a table partitioned by hour has for them.
            case TIMESTAMP, TIMESTAMPTZ ->
                Math.abs(word / Timestamps.MICROS_PER_HOUR) < Integer.MAX_VALUE ? (Object) word : null;
            case TEXT, VARCHAR -> value.bytes().toString();
            case BYTEA -> ByteBuffer.wrap(value.bytes().toArray());
            default -> null;
        };
    }

    /** Iceberg's arithmetic wraps around, so truncating puts the least integers in a partition among the greatest. */
    private Expression integers(String name, Operation operation, long value, NestedField field) {
        long greatest = field.type().typeId() == TypeID.LONG ? Long.MAX_VALUE : Integer.MAX_VALUE;
        long width = table.specs().values().stream()
                .flatMap(spec -> spec.getFieldsBySourceId(field.fieldId()).stream())
                .map(partition -> TRUNCATE.matcher(partition.transform().toString()))
                .filter(Matcher::matches)
                .mapToLong(truncate -> Long.parseLong(truncate.group(1)))
                .max()
                .orElse(0);
        if (value < width - greatest || value >= greatest) {
            return alwaysTrue();
        }
        Expression exact = Expressions.predicate(operation, name, value);
        return width > 0 && (operation == Operation.LT || operation == Operation.LT_EQ)
                ? Expressions.or(exact, Expressions.greaterThanOrEqual(name, greatest - width))
                : exact;
    }

    /** In SQL the two zeros are equal and NaN is greatest. So the range is widened a little, and NaN is asked for. */
    private static Expression floats(String name, Operation operation, double value, SqlType column) {
        if (Double.isNaN(value)) {
            return alwaysTrue();
        }
        boolean single = column.kind() == TypeKind.FLOAT4;
        Expression atLeast = single
                ? Expressions.greaterThanOrEqual(name, Math.nextDown((float) value))
                : Expressions.greaterThanOrEqual(name, Math.nextDown(value));
        Expression atMost = single
                ? Expressions.lessThanOrEqual(name, Math.nextUp((float) value))
                : Expressions.lessThanOrEqual(name, Math.nextUp(value));
        return switch (operation) {
            case LT, LT_EQ -> atMost;
            case GT, GT_EQ -> Expressions.or(atLeast, Expressions.isNaN(name));
            default -> Expressions.and(atLeast, atMost);
        };
    }

    /** Iceberg's transforms work on the unscaled integer, so the constant must have the column's scale. */
    private static Expression decimals(String name, Operation operation, Decimal value, SqlType column) {
        if (!value.isFinite() || (value.signum() != 0 && value.integerDigits() > column.precision())) {
            return alwaysTrue();
        }
        BigDecimal exact = value.toBigDecimal();
        BigDecimal floor = exact.setScale(column.scale(), RoundingMode.FLOOR);
        if (floor.compareTo(exact) == 0) {
            return Expressions.predicate(operation, name, floor);
        }
        return switch (operation) {
            case LT, LT_EQ -> Expressions.lessThanOrEqual(name, floor);
            case GT, GT_EQ -> Expressions.greaterThan(name, floor);
            default -> alwaysFalse();
        };
    }
}
