package io.frazil.functions.math;

import io.frazil.functions.Scalar;

/** Operators on the bits of integers. A shift counts modulo the width of the machine word that PostgreSQL shifts in. */
public final class Bitwise {
    private Bitwise() {}

    @Scalar(
            value = {"&(int2, int2) -> int2", "&(int4, int4) -> int4", "&(int8, int8) -> int8"},
            total = true,
            doc = "Bitwise AND.")
    public static long and(long left, long right) {
        return left & right;
    }

    @Scalar(
            value = {"|(int2, int2) -> int2", "|(int4, int4) -> int4", "|(int8, int8) -> int8"},
            total = true,
            doc = "Bitwise OR.")
    public static long or(long left, long right) {
        return left | right;
    }

    @Scalar(
            value = {"#(int2, int2) -> int2", "#(int4, int4) -> int4", "#(int8, int8) -> int8"},
            total = true,
            doc = "Bitwise exclusive OR.")
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @Scalar(
            value = {"~(int2) -> int2", "~(int4) -> int4", "~(int8) -> int8"},
            total = true,
            doc = "Bitwise NOT.")
    public static long not(long value) {
        return ~value;
    }

    @Scalar(value = "<<(int2, int4) -> int2", total = true, doc = "Shifts left.")
    public static long shiftInt2Left(long value, long count) {
        return (short) shiftInt4Left(value, count);
    }

    @Scalar(value = "<<(int4, int4) -> int4", total = true)
    public static long shiftInt4Left(long value, long count) {
        return (int) (value << (count & 31));
    }

    @Scalar(value = "<<(int8, int4) -> int8", total = true)
    public static long shiftInt8Left(long value, long count) {
        return value << count;
    }

    @Scalar(
            value = {">>(int2, int4) -> int2", ">>(int4, int4) -> int4"},
            total = true,
            doc = "Shifts right, keeping the sign.")
    public static long shiftInt4Right(long value, long count) {
        return value >> (count & 31);
    }

    @Scalar(value = ">>(int8, int4) -> int8", total = true)
    public static long shiftInt8Right(long value, long count) {
        return value >> count;
    }
}
