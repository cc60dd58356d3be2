package io.frazil.functions.math;

import static io.frazil.functions.math.IntegerRange.int2;
import static io.frazil.functions.math.IntegerRange.int4;
import static io.frazil.functions.math.IntegerRange.int8Overflow;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.Scalar;

/** Arithmetic on smallint, integer and bigint. */
public final class IntegerArithmetic {
    private IntegerArithmetic() {}

    static SqlException divisionByZero() {
        return new SqlException(SqlState.DIVISION_BY_ZERO, "division by zero");
    }

    @Scalar(value = "+(int2, int2) -> int2", doc = "Addition; as a prefix, the number itself.")
    public static long addInt2(long left, long right) {
        return int2(left + right);
    }

    @Scalar({"+(int4, int4) -> int4", "+(int2, int4) -> int4", "+(int4, int2) -> int4"})
    public static long addInt4(long left, long right) {
        return int4(left + right);
    }

    @Scalar({
        "+(int8, int8) -> int8",
        "+(int2, int8) -> int8",
        "+(int8, int2) -> int8",
        "+(int4, int8) -> int8",
        "+(int8, int4) -> int8"
    })
    public static long addInt8(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw int8Overflow();
        }
        return sum;
    }

    @Scalar(value = "-(int2, int2) -> int2", doc = "Subtraction; as a prefix, negation.")
    public static long subtractInt2(long left, long right) {
        return int2(left - right);
    }

    @Scalar({"-(int4, int4) -> int4", "-(int2, int4) -> int4", "-(int4, int2) -> int4"})
    public static long subtractInt4(long left, long right) {
        return int4(left - right);
    }

    @Scalar({
        "-(int8, int8) -> int8",
        "-(int2, int8) -> int8",
        "-(int8, int2) -> int8",
        "-(int4, int8) -> int8",
        "-(int8, int4) -> int8"
    })
    public static long subtractInt8(long left, long right) {
        long difference = left - right;
        if (((left ^ right) & (left ^ difference)) < 0) {
            throw int8Overflow();
        }
        return difference;
    }

    @Scalar(value = "*(int2, int2) -> int2", doc = "Multiplication.")
    public static long multiplyInt2(long left, long right) {
        return int2(left * right);
    }

    @Scalar({"*(int4, int4) -> int4", "*(int2, int4) -> int4", "*(int4, int2) -> int4"})
    public static long multiplyInt4(long left, long right) {
        return int4(left * right);
    }

    @Scalar({
        "*(int8, int8) -> int8",
        "*(int2, int8) -> int8",
        "*(int8, int2) -> int8",
        "*(int4, int8) -> int8",
        "*(int8, int4) -> int8"
    })
    public static long multiplyInt8(long left, long right) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63) {
            throw int8Overflow();
        }
        return product;
    }

    @Scalar(value = "/(int2, int2) -> int2", doc = "Division. For integers it truncates toward zero.")
    public static long divideInt2(long left, long right) {
        return int2(divideInt8(left, right));
    }

    @Scalar({"/(int4, int4) -> int4", "/(int2, int4) -> int4", "/(int4, int2) -> int4"})
    public static long divideInt4(long left, long right) {
        return int4(divideInt8(left, right));
    }

    @Scalar({
        "/(int8, int8) -> int8",
        "/(int2, int8) -> int8",
        "/(int8, int2) -> int8",
        "/(int4, int8) -> int8",
        "/(int8, int4) -> int8"
    })
    public static long divideInt8(long left, long right) {
        if (right == 0) {
            throw divisionByZero();
        }
        return right == -1 ? negateInt8(left) : left / right;
    }

    @Scalar(
            value = {
                "%(int2, int2) -> int2",
                "%(int4, int4) -> int4",
                "%(int8, int8) -> int8",
                "mod(int2, int2) -> int2",
                "mod(int4, int4) -> int4",
                "mod(int8, int8) -> int8"
            },
            doc = "The remainder, with the sign of the dividend.")
    public static long remainder(long left, long right) {
        if (right == 0) {
            throw divisionByZero();
        }
        return left % right;
    }

    @Scalar(
            value = {"+(int2) -> int2", "+(int4) -> int4", "+(int8) -> int8"},
            total = true)
    public static long plus(long value) {
        return value;
    }

    @Scalar("-(int2) -> int2")
    public static long negateInt2(long value) {
        return int2(-value);
    }

    @Scalar("-(int4) -> int4")
    public static long negateInt4(long value) {
        return int4(-value);
    }

    @Scalar("-(int8) -> int8")
    public static long negateInt8(long value) {
        return subtractInt8(0, value);
    }

    @Scalar(
            value = {"abs(int2) -> int2", "@(int2) -> int2"},
            doc = "The absolute value.")
    public static long absInt2(long value) {
        return int2(Math.abs(value));
    }

    @Scalar({"abs(int4) -> int4", "@(int4) -> int4"})
    public static long absInt4(long value) {
        return int4(Math.abs(value));
    }

    @Scalar({"abs(int8) -> int8", "@(int8) -> int8"})
    public static long absInt8(long value) {
        return value < 0 ? negateInt8(value) : value;
    }

    @Scalar(value = "gcd(int4, int4) -> int4", doc = "The greatest common divisor.")
    public static long gcdInt4(long left, long right) {
        return int4(gcdInt8(left, right));
    }

    @Scalar("gcd(int8, int8) -> int8")
    public static long gcdInt8(long left, long right) {
        return right == 0 ? absInt8(left) : gcdInt8(right, left % right);
    }

    @Scalar(value = "lcm(int4, int4) -> int4", doc = "The least common multiple.")
    public static long lcmInt4(long left, long right) {
        return int4(lcmInt8(left, right));
    }

    @Scalar("lcm(int8, int8) -> int8")
    public static long lcmInt8(long left, long right) {
        return left == 0 || right == 0 ? 0 : absInt8(multiplyInt8(left / gcdInt8(left, right), right));
    }
}
