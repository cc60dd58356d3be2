package io.frazil.iceberg.decode;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import io.frazil.core.batch.Slices;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The conversion for each SQL type from each Parquet type that can hold it, or held it before it was widened. */
final class Conversions {
    private static final int UUID_BYTES = 16;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private Conversions() {}

    static Conversion of(PrimitiveType stored, SqlType type) {
        Conversion found = find(stored, type);
        if (found == null) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, "Parquet column \"" + stored + "\" cannot be read as type " + type);
        }
        return found;
    }

    /** The unit of a time or timestamp, which is microseconds unless the file says otherwise. */
    static TimeUnit unit(PrimitiveType stored) {
        LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
        return meaning instanceof TimestampLogicalTypeAnnotation timestamp
                ? timestamp.getUnit()
                : meaning instanceof TimeLogicalTypeAnnotation time ? time.getUnit() : TimeUnit.MICROS;
    }

    static boolean isUnsigned(PrimitiveType stored) {
        return stored.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
                && !integer.isSigned()
                && integer.getBitWidth() >= Integer.SIZE;
    }

    private static @Nullable Conversion find(PrimitiveType stored, SqlType type) {
        PrimitiveTypeName physical = stored.getPrimitiveTypeName();
        boolean bytes = physical == BINARY || physical == FIXED_LEN_BYTE_ARRAY;
        return switch (type.kind()) {
            case BOOLEAN -> physical == BOOLEAN ? Conversion.NONE : null;
            case INT2, INT4 -> physical == INT32 && !isUnsigned(stored) ? Conversion.NONE : null;
            case INT8, OID -> wideInteger(stored);
            case FLOAT4, FLOAT8 ->
                physical == FLOAT
                        ? Conversions::floats
                        : physical == DOUBLE && type.kind() == TypeKind.FLOAT8 ? Conversions::doubles : null;
            case NUMERIC ->
                stored.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
                                && decimal.getScale() == type.scale()
                        ? bytes ? wideDecimals(type.scale()) : new ScaledIntegers(type.scale())
                        : null;
            case DATE -> physical == INT32 ? within(Dates.MIN, Dates.MAX, Conversion.NONE, "date") : null;
            case TIME ->
                physical == INT32 || physical == INT64
                        ? within(0, Timestamps.MICROS_PER_DAY, micros(stored), "time")
                        : null;
            case TIMESTAMP, TIMESTAMPTZ ->
                physical == INT64
                                || physical == INT96
                                || stored.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation
                        ? within(Timestamps.MIN, Timestamps.MAX, micros(stored), "timestamp")
                        : null;
            case UUID ->
                physical == FIXED_LEN_BYTE_ARRAY && stored.getTypeLength() == UUID_BYTES ? Conversion.NONE : null;
            case BYTEA -> bytes ? Conversion.NONE : null;
            case INTERVAL, JSON, JSONB -> physical == BINARY ? parsed(type) : null;
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR -> physical == BINARY ? Conversions::text : null;
            default -> null;
        };
    }

    private static @Nullable Conversion wideInteger(PrimitiveType stored) {
        if (stored.getPrimitiveTypeName() == INT64) {
            return isUnsigned(stored) ? null : Conversion.NONE;
        }
        if (stored.getPrimitiveTypeName() == INT32) {
            return isUnsigned(stored) ? Conversions::unsigned : Conversion.NONE;
        }
        return null;
    }

    private static byte[] unsigned(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            values[i] &= 0xffffffffL;
        }
        return data;
    }

    private static byte[] floats(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            values[i] = Double.doubleToLongBits(Float.intBitsToFloat((int) values[i]));
        }
        return data;
    }

    /** Gives every NaN the same bits. */
    private static byte[] doubles(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            values[i] = Double.doubleToLongBits(Double.longBitsToDouble(values[i]));
        }
        return data;
    }

    private static byte[] text(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            Utf8.validate(data, Slices.start(values[i]), Slices.length(values[i]));
        }
        return data;
    }

    private static Conversion micros(PrimitiveType stored) {
        if (stored.getPrimitiveTypeName() == INT96) {
            return Conversions::julianTimestamps;
        }
        if (stored.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation) {
            return multiplied(Timestamps.MICROS_PER_DAY);
        }
        return switch (unit(stored)) {
            case MILLIS -> multiplied(1000);
            case MICROS -> Conversion.NONE;
            case NANOS -> Conversions::fromNanos;
        };
    }

    private static Conversion multiplied(long factor) {
        return (values, count, data) -> {
            for (int i = 0; i < count; i++) {
                values[i] = Math.multiplyExact(values[i], factor);
            }
            return data;
        };
    }

    private static byte[] fromNanos(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.floorDiv(values[i], 1000);
        }
        return data;
    }

    /** An INT96 is the nanoseconds of the day, and then the Julian day. */
    private static byte[] julianTimestamps(long[] values, int count, byte[] data) {
        for (int i = 0; i < count; i++) {
            int at = Slices.start(values[i]);
            long day = PageCursor.intAt(data, at + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
            values[i] = Math.multiplyExact(day, Timestamps.MICROS_PER_DAY)
                    + Math.floorDiv(PageCursor.longAt(data, at), 1000);
        }
        return data;
    }

    private static Conversion within(long least, long greatest, Conversion first, String what) {
        return (values, count, data) -> {
            byte[] converted = first.apply(values, count, data);
            for (int i = 0; i < count; i++) {
                if (values[i] < least || values[i] > greatest) {
                    throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, what + " out of range");
                }
            }
            return converted;
        };
    }

    /** Unscaled integers of any length, in two's complement and high byte first. */
    private static Conversion wideDecimals(int scale) {
        Decimal decimal = new Decimal();
        Bytes out = new Bytes();
        return (values, count, data) -> {
            out.clear();
            for (int i = 0; i < count; i++) {
                int start = Slices.start(values[i]);
                int end = start + Slices.length(values[i]);
                int low = Math.max(start, end - Long.BYTES);
                long unscaled = low < end ? data[low] : 0;
                for (int at = low + 1; at < end; at++) {
                    unscaled = (unscaled << Byte.SIZE) | (data[at] & 0xff);
                }
                boolean fitsLong = true;
                for (int at = start; at < low; at++) {
                    fitsLong &= data[at] == unscaled >> 63;
                }
                if (fitsLong) {
                    decimal.set(unscaled, scale);
                } else {
                    decimal.set(new BigDecimal(new BigInteger(data, start, end - start), scale));
                }
                values[i] = append(decimal, out);
            }
            return out.array();
        };
    }

    static long append(Decimal decimal, Bytes out) {
        int start = out.length();
        decimal.write(out);
        return Slices.of(start, out.length() - start);
    }

    private static Conversion parsed(SqlType type) {
        TextForm form = TextForm.of(type, ZoneOffset.UTC);
        Cell value = new Cell();
        Bytes out = new Bytes();
        return (values, count, data) -> {
            text(values, count, data);
            out.clear();
            for (int i = 0; i < count; i++) {
                form.parse(data, Slices.start(values[i]), Slices.length(values[i]), value);
                values[i] = Slices.of(out.length(), value.bytes().length());
                out.append(value.bytes());
            }
            return out.array();
        };
    }
}
