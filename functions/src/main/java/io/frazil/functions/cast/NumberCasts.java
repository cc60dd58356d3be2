package io.frazil.functions.cast;

import static io.frazil.functions.CastContext.ASSIGNMENT;
import static io.frazil.functions.CastContext.EXPLICIT;
import static io.frazil.functions.CastContext.IMPLICIT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Cast;
import io.frazil.functions.math.FloatRange;
import io.frazil.functions.math.IntegerRange;

/** Casts of numbers and booleans. Widening an integer or a float changes no bit, and needs no code. */
public final class NumberCasts {
    private NumberCasts() {}

    @Cast(
            value = {"int4 -> int2", "int8 -> int2"},
            context = ASSIGNMENT)
    public static long integerToInt2(long value) {
        return IntegerRange.int2(value);
    }

    @Cast(value = "int8 -> int4", context = ASSIGNMENT)
    public static long integerToInt4(long value) {
        return IntegerRange.int4(value);
    }

    @Cast(
            value = {"int2 -> float4", "int4 -> float4", "int8 -> float4"},
            context = IMPLICIT,
            total = true)
    public static double integerToFloat4(long value) {
        return (float) value;
    }

    @Cast(
            value = {"int2 -> float8", "int4 -> float8", "int8 -> float8"},
            context = IMPLICIT,
            total = true)
    public static double integerToFloat8(long value) {
        return (double) value;
    }

    @Cast(
            value = {"int2 -> numeric", "int4 -> numeric", "int8 -> numeric"},
            context = IMPLICIT,
            total = true)
    public static void integerToNumeric(long value, Decimal out) {
        out.set(value);
    }

    @Cast(
            value = {"float4 -> int2", "float8 -> int2"},
            context = ASSIGNMENT)
    public static long floatToInt2(double value) {
        return round(value, 0x1p15, "smallint");
    }

    @Cast(
            value = {"float4 -> int4", "float8 -> int4"},
            context = ASSIGNMENT)
    public static long floatToInt4(double value) {
        return round(value, 0x1p31, "integer");
    }

    @Cast(
            value = {"float4 -> int8", "float8 -> int8"},
            context = ASSIGNMENT)
    public static long floatToInt8(double value) {
        return round(value, 0x1p63, "bigint");
    }

    @Cast(value = "float8 -> float4", context = ASSIGNMENT)
    public static double float8ToFloat4(double value) {
        return FloatRange.float4(value);
    }

    @Cast(value = "float4 -> numeric", context = ASSIGNMENT, total = true)
    public static void float4ToNumeric(double value, Decimal out) {
        out.setFloat((float) value);
    }

    @Cast(value = "float8 -> numeric", context = ASSIGNMENT, total = true)
    public static void float8ToNumeric(double value, Decimal out) {
        out.setDouble(value);
    }

    @Cast(value = "numeric -> int2", context = ASSIGNMENT)
    public static long numericToInt2(Decimal value) {
        return value.toLong(Short.MIN_VALUE, Short.MAX_VALUE, "smallint");
    }

    @Cast(value = "numeric -> int4", context = ASSIGNMENT)
    public static long numericToInt4(Decimal value) {
        return value.toLong(Integer.MIN_VALUE, Integer.MAX_VALUE, "integer");
    }

    @Cast(value = "numeric -> int8", context = ASSIGNMENT)
    public static long numericToInt8(Decimal value) {
        return value.toLong();
    }

    @Cast(value = "numeric -> float4", context = IMPLICIT)
    public static double numericToFloat4(Decimal value) {
        // Rounding to a double first could round a second time, so a possible tie is parsed from the digits.
        double wide = value.toDouble();
        boolean mayBeTie = Long.numberOfTrailingZeros(Double.doubleToLongBits(wide)) >= 28 && (float) wide != wide;
        return inRange(mayBeTie ? Float.parseFloat(value.toString()) : (float) wide, value, "real");
    }

    @Cast(value = "numeric -> float8", context = IMPLICIT)
    public static double numericToFloat8(Decimal value) {
        return inRange(value.toDouble(), value, "double precision");
    }

    @Cast(value = "int4 -> bool", context = EXPLICIT, total = true)
    public static boolean integerToBoolean(long value) {
        return value != 0;
    }

    @Cast(value = "bool -> int4", context = EXPLICIT, total = true)
    public static long booleanToInteger(boolean value) {
        return value ? 1 : 0;
    }

    /** Spelled out, unlike a boolean's text form. */
    @Cast(
            value = {"bool -> text", "bool -> varchar", "bool -> bpchar"},
            context = ASSIGNMENT,
            total = true)
    public static void booleanToText(boolean value, Bytes out) {
        String word = Boolean.toString(value);
        for (int i = 0; i < word.length(); i++) {
            out.appendByte(word.charAt(i));
        }
    }

    private static long round(double value, double bound, String typeName) {
        double whole = Math.rint(value);
        if (!(whole >= -bound && whole < bound)) {
            throw IntegerRange.outOfRange(typeName);
        }
        return (long) whole;
    }

    private static double inRange(double converted, Decimal value, String typeName) {
        if ((Double.isInfinite(converted) && value.isFinite()) || (converted == 0 && value.signum() != 0)) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "\"" + value + "\" is out of range for type " + typeName);
        }
        return converted;
    }
}
