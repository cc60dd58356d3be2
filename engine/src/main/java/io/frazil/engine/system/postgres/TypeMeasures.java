package io.frazil.engine.system.postgres;

import io.frazil.core.type.SqlType;
import io.frazil.engine.system.inventory.Types;
import org.jspecify.annotations.Nullable;

/** A type as the SQL standard describes it. A measure that does not apply to the type is null. */
final class TypeMeasures {
    private static final int MOST_OCTETS = 1 << 30;
    private static final int OCTETS_PER_CHARACTER = 4;
    private static final int MICROSECOND_DIGITS = 6;

    private TypeMeasures() {}

    static String dataType(long oid) {
        return Types.find(oid).filter(type -> type.element() != 0).isPresent() ? "ARRAY" : Types.format(oid);
    }

    static @Nullable Integer characters(SqlType type) {
        return type.kind().isCharacter() && type.hasPrecision() ? type.precision() : null;
    }

    static @Nullable Integer octets(SqlType type) {
        return switch (type.kind()) {
            case TEXT, VARCHAR, BPCHAR -> type.hasPrecision() ? type.precision() * OCTETS_PER_CHARACTER : MOST_OCTETS;
            default -> null;
        };
    }

    static @Nullable Integer precision(SqlType type) {
        return switch (type.kind()) {
            case INT2, INT4, INT8 -> type.kind().fixedLength() * Byte.SIZE;
            case FLOAT4 -> 24;
            case FLOAT8 -> 53;
            case NUMERIC -> type.hasPrecision() ? type.precision() : null;
            default -> null;
        };
    }

    static @Nullable Integer radix(SqlType type) {
        return switch (type.kind()) {
            case INT2, INT4, INT8, FLOAT4, FLOAT8 -> 2;
            case NUMERIC -> 10;
            default -> null;
        };
    }

    static @Nullable Integer scale(SqlType type) {
        return switch (type.kind()) {
            case INT2, INT4, INT8 -> 0;
            case NUMERIC -> type.hasPrecision() ? type.scale() : null;
            default -> null;
        };
    }

    static @Nullable Integer fractionalDigits(SqlType type) {
        return switch (type.kind()) {
            case DATE -> 0;
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> type.hasPrecision() ? type.precision() : MICROSECOND_DIGITS;
            default -> null;
        };
    }
}
