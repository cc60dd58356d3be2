package io.frazil.functions.math;

import static io.frazil.functions.math.FloatRange.finite;
import static io.frazil.functions.math.FloatRange.float4;
import static io.frazil.functions.math.FloatRange.nonzero;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.util.concurrent.ThreadLocalRandom;

/** Arithmetic and rounding of real and double precision. */
public final class FloatArithmetic {
    private FloatArithmetic() {}

    @Scalar("+(float4, float4) -> float4")
    public static double addFloat4(double left, double right) {
        return float4(left + right);
    }

    @Scalar({"+(float8, float8) -> float8", "+(float4, float8) -> float8", "+(float8, float4) -> float8"})
    public static double add(double left, double right) {
        return finite(left + right, left, right);
    }

    @Scalar("-(float4, float4) -> float4")
    public static double subtractFloat4(double left, double right) {
        return float4(left - right);
    }

    @Scalar({"-(float8, float8) -> float8", "-(float4, float8) -> float8", "-(float8, float4) -> float8"})
    public static double subtract(double left, double right) {
        return finite(left - right, left, right);
    }

    @Scalar("*(float4, float4) -> float4")
    public static double multiplyFloat4(double left, double right) {
        return float4(left * right);
    }

    @Scalar({"*(float8, float8) -> float8", "*(float4, float8) -> float8", "*(float8, float4) -> float8"})
    public static double multiply(double left, double right) {
        return nonzero(finite(left * right, left, right), left != 0 && right != 0);
    }

    @Scalar("/(float4, float4) -> float4")
    public static double divideFloat4(double left, double right) {
        return float4(divide(left, right));
    }

    @Scalar({"/(float8, float8) -> float8", "/(float4, float8) -> float8", "/(float8, float4) -> float8"})
    public static double divide(double left, double right) {
        if (right == 0 && !Double.isNaN(left)) {
            throw IntegerArithmetic.divisionByZero();
        }
        return nonzero(finite(left / right, left, 0), left != 0 && !Double.isInfinite(right));
    }

    @Scalar(
            value = {"+(float4) -> float4", "+(float8) -> float8"},
            total = true)
    public static double plus(double value) {
        return value;
    }

    @Scalar(
            value = {"-(float4) -> float4", "-(float8) -> float8"},
            total = true)
    public static double negate(double value) {
        return -value;
    }

    @Scalar(
            value = {"abs(float4) -> float4", "abs(float8) -> float8", "@(float4) -> float4", "@(float8) -> float8"},
            total = true)
    public static double abs(double value) {
        return Math.abs(value);
    }

    @Scalar(
            value = {"ceil(float8) -> float8", "ceiling(float8) -> float8"},
            total = true,
            doc = "Rounds up.")
    public static double ceil(double value) {
        return Math.ceil(value);
    }

    @Scalar(value = "floor(float8) -> float8", total = true, doc = "Rounds down.")
    public static double floor(double value) {
        return Math.floor(value);
    }

    @Scalar(value = "round(float8) -> float8", total = true)
    public static double round(double value) {
        return Math.rint(value);
    }

    @Scalar(value = "trunc(float8) -> float8", total = true)
    public static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    @Scalar(value = "sign(float8) -> float8", total = true, doc = "-1, 0 or 1.")
    public static double sign(double value) {
        return value > 0 ? 1 : value < 0 ? -1 : 0;
    }

    @Scalar(
            value = "random() -> float8",
            total = true,
            volatility = Volatility.VOLATILE,
            doc = "A number from 0 up to 1.")
    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    /** Decides whether TABLESAMPLE takes a row. */
    @Scalar(value = "$sampled(float8) -> bool", acceptsNull = true, volatility = Volatility.VOLATILE)
    public static boolean sampled(Cell given) {
        if (given.isNull()) {
            throw new SqlException(SqlState.INVALID_TABLESAMPLE_ARGUMENT, "TABLESAMPLE parameter cannot be null");
        }
        double percent = given.getDouble();
        if (!(percent >= 0 && percent <= 100)) {
            throw new SqlException(
                    SqlState.INVALID_TABLESAMPLE_ARGUMENT, "sample percentage must be between 0 and 100");
        }
        return 100 * random() < percent;
    }
}
