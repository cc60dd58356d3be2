package io.frazil.executor.expression;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import io.frazil.functions.Carrier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value in generated code. It is converted only where it is used, so a chain of numeric calls passes one {@link
 * Decimal} along, and a null test reads no bytes.
 *
 * @param isNull a boolean variable
 * @param conversion gives the code for the value in a carrier, which is run only if the value is not null
 * @param column the variable of the column that it lies in, if it does
 */
record Operand(
        String isNull,
        Function<Carrier, String> conversion,
        @Nullable String column) {
    Operand(String isNull, Function<Carrier, String> conversion) {
        this(isNull, conversion, null);
    }

    /** A value that is held in a variable of the carrier's type. Bytes are held in a cell. */
    static Operand held(ClassSource source, String isNull, Carrier carrier, String variable) {
        return new Operand(isNull, wanted -> convert(source, variable, carrier, wanted));
    }

    /** The value, null or not, of the cell that {@code code} gives. */
    static Operand ofCell(ClassSource source, String code) {
        String cell = source.local(Cell.class, code);
        return held(source, source.local(boolean.class, cell + ".isNull()"), Carrier.CELL, cell);
    }

    static Operand ofColumn(ClassSource source, int index) {
        String column = source.local(Column.class, "input.column(" + source.intField(index) + ")");
        return new Operand(
                source.local(boolean.class, column + ".isNull(row)"),
                wanted -> switch (wanted) {
                    case LONG -> column + ".getLong(row)";
                    case DOUBLE -> column + ".getDouble(row)";
                    case BOOLEAN -> column + ".getBoolean(row)";
                    case BYTES -> column + ".getBytes(row, " + source.scratch(Bytes.class) + ")";
                    case DECIMAL ->
                        column + ".getDecimal(row, " + source.scratch(Decimal.class) + ", "
                                + source.scratch(Bytes.class) + ")";
                    case INTERVAL ->
                        read(source, wanted, column + ".getBytes(row, " + source.scratch(Bytes.class) + ")");
                    case CELL -> column + ".get(row, " + source.scratch(Cell.class) + ")";
                },
                column);
    }

    /** A literal or parameter, which is decoded when the piece is opened. */
    static Operand ofConstant(ClassSource source, Expression constant) {
        Operand cell = ofCell(source, source.field(Cell.class, scope -> Leaves.constant(constant, scope)));
        return new Operand(
                cell.isNull,
                wanted -> wanted == Carrier.DECIMAL || wanted == Carrier.INTERVAL
                        ? source.field(wanted.javaType(), scope -> decode(Leaves.constant(constant, scope), wanted))
                        : cell.as(wanted));
    }

    /** The code for the value, given that it is not null. */
    String as(Carrier carrier) {
        return conversion.apply(carrier);
    }

    /** The code for a cell that holds the value, null or not. */
    String asNullableCell() {
        return "(" + isNull + " ? NULL : " + as(Carrier.CELL) + ")";
    }

    /** The code for whether the value is the given boolean, and so not null. */
    String is(boolean value) {
        return "(!" + isNull + " && " + (value ? "" : "!") + as(Carrier.BOOLEAN) + ")";
    }

    private static Object decode(Cell value, Carrier carrier) {
        if (carrier == Carrier.DECIMAL) {
            return value.isNull() ? new Decimal() : new Decimal().read(value.bytes());
        }
        return value.isNull() ? new Interval() : new Interval().read(value.bytes());
    }

    private static String convert(ClassSource source, String code, Carrier from, Carrier to) {
        if (from == to) {
            return code;
        }
        String cell = switch (from) {
            case LONG -> source.scratch(Cell.class) + ".setLong(" + code + ")";
            case DOUBLE -> source.scratch(Cell.class) + ".setDouble(" + code + ")";
            case BOOLEAN -> source.scratch(Cell.class) + ".setBoolean(" + code + ")";
            case DECIMAL, INTERVAL -> "store(" + code + ", " + source.scratch(Cell.class) + ")";
            case BYTES, CELL -> code;
        };
        return switch (to) {
            case LONG -> cell + ".getLong()";
            case DOUBLE -> cell + ".getDouble()";
            case BOOLEAN -> cell + ".getBoolean()";
            case BYTES -> cell + ".bytes()";
            case DECIMAL, INTERVAL -> read(source, to, cell + ".bytes()");
            case CELL -> cell;
        };
    }

    private static String read(ClassSource source, Carrier carrier, String bytes) {
        return source.scratch(carrier.javaType()) + ".read(" + bytes + ")";
    }
}
