package io.frazil.functions;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;

/** The Java types in which a scalar function takes and gives values. */
public enum Carrier {
    /** The word of an integer, date, time or timestamp. */
    LONG(long.class),
    /** A float of either width. */
    DOUBLE(double.class),
    BOOLEAN(boolean.class),
    /** The bytes of any type that is not a word. */
    BYTES(Bytes.class),
    DECIMAL(Decimal.class),
    INTERVAL(Interval.class),
    /** A value of any type, or null. */
    CELL(Cell.class);

    private final Class<?> javaType;

    Carrier(Class<?> javaType) {
        this.javaType = javaType;
    }

    static Carrier of(Class<?> javaType) {
        for (Carrier carrier : values()) {
            if (carrier.javaType == javaType) {
                return carrier;
            }
        }
        throw new IllegalArgumentException(javaType + " cannot carry a SQL value");
    }

    public Class<?> javaType() {
        return javaType;
    }

    /** Whether a result is the method's return value, as opposed to being put in its last parameter. */
    public boolean isReturned() {
        return javaType.isPrimitive();
    }
}
