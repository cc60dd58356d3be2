package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import java.util.Comparator;

/** Orders the values of one type as their ascending {@link KeyForm} does. It holds scratch space for one thread. */
public final class ValueComparator implements Comparator<Cell> {
    private final boolean word;
    private final boolean floating;
    private final Comparator<Bytes> bytesOrder;

    private ValueComparator(SqlType type) {
        word = type.isWord();
        floating = type.kind() == TypeKind.FLOAT4 || type.kind() == TypeKind.FLOAT8;
        bytesOrder = switch (type.kind()) {
            case NUMERIC -> decimals();
            case INTERVAL -> intervals();
            case BPCHAR, JSONB, ARRAY, STRUCT, INT2VECTOR, OIDVECTOR -> byKey(KeyForm.ascending(type));
            default -> Bytes::compareContent;
        };
    }

    public static ValueComparator of(SqlType type) {
        return new ValueComparator(type);
    }

    /** SQL's order of floats: the zeros are equal, and NaN equals itself and is greater than all else. */
    public static int compareDoubles(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** Compares two values. Nulls are equal, and last. */
    @Override
    public int compare(Cell left, Cell right) {
        if (left.isNull() || right.isNull()) {
            return Boolean.compare(left.isNull(), right.isNull());
        }
        return word ? compareWords(left.getLong(), right.getLong()) : compareBytes(left.bytes(), right.bytes());
    }

    /** Compares two values of a type that is held in a word. */
    public int compareWords(long left, long right) {
        return floating
                ? compareDoubles(Double.longBitsToDouble(left), Double.longBitsToDouble(right))
                : Long.compare(left, right);
    }

    /** Compares two values of a type that is held in bytes. */
    public int compareBytes(Bytes left, Bytes right) {
        return bytesOrder.compare(left, right);
    }

    private static Comparator<Bytes> decimals() {
        Decimal first = new Decimal();
        Decimal second = new Decimal();
        return (left, right) -> first.read(left).compare(second.read(right));
    }

    private static Comparator<Bytes> intervals() {
        Interval first = new Interval();
        Interval second = new Interval();
        return (left, right) -> first.read(left).compare(second.read(right));
    }

    private static Comparator<Bytes> byKey(KeyForm form) {
        Cell value = new Cell();
        Bytes first = new Bytes();
        Bytes second = new Bytes();
        return (left, right) -> {
            value.startBytes().append(left);
            form.write(value, first.clear());
            value.startBytes().append(right);
            form.write(value, second.clear());
            return first.compareContent(second);
        };
    }
}
