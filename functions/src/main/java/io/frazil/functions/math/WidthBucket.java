package io.frazil.functions.math;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.math.RoundingMode;

/** The buckets of a histogram. */
public final class WidthBucket {
    private final ValueComparator order;
    private final ArrayReader thresholds;
    private final Cell threshold = new Cell();
    private final Decimal position = new Decimal();
    private final Decimal factor = new Decimal();

    public WidthBucket(CallSite site) {
        order = ValueComparator.of(site.argumentType(0));
        thresholds = new ArrayReader(site.argumentType(0));
    }

    @Scalar(
            value = "width_bucket(float8, float8, float8, int4) -> int4",
            doc =
                    "The bucket of a value: among that many equal ones between two bounds, or by an array of lower bounds.")
    public static long amongFloats(double value, double from, double to, long count) {
        check(
                count,
                Double.isNaN(value) || Double.isNaN(from) || Double.isNaN(to),
                Double.isInfinite(from) || Double.isInfinite(to),
                from == to);
        if (from < to ? value < from : value > from) {
            return 0;
        }
        if (from < to ? value >= to : value <= to) {
            return IntegerRange.int4(count + 1);
        }
        double bucket = (double) count * (value - from) / (to - from);
        if (Double.isInfinite(bucket) || Double.isInfinite(to - from)) {
            bucket = (double) count * ((value / 2 - from / 2) / (to / 2 - from / 2));
        }
        return Math.min(count, (long) bucket + 1);
    }

    @Scalar("width_bucket(numeric, numeric, numeric, int4) -> int4")
    public long amongNumerics(Decimal value, Decimal from, Decimal to, long count) {
        int direction = Integer.signum(to.compare(from));
        check(count, value.isNaN() || from.isNaN() || to.isNaN(), from.isInfinite() || to.isInfinite(), direction == 0);
        if (direction * value.compare(from) < 0) {
            return 0;
        }
        if (direction * value.compare(to) >= 0) {
            return IntegerRange.int4(count + 1);
        }
        position.set(value).subtract(from).multiply(factor.set(count));
        return position.divide(factor.set(to).subtract(from), 0, RoundingMode.DOWN)
                        .toLong()
                + 1;
    }

    @Scalar("width_bucket(anycompatible, anycompatiblearray) -> int4")
    public long byThresholds(Cell value, Bytes lowerBounds) {
        long bucket = 0;
        for (thresholds.reset(lowerBounds); thresholds.hasNext(); ) {
            if (thresholds.next(threshold).isNull()) {
                throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
            }
            bucket += order.compare(value, threshold) >= 0 ? 1 : 0;
        }
        return bucket;
    }

    private static void check(long count, boolean anyNaN, boolean infiniteBound, boolean equalBounds) {
        refuseIf(count <= 0, "count must be greater than zero");
        refuseIf(anyNaN, "operand, lower bound, and upper bound cannot be NaN");
        refuseIf(infiniteBound, "lower and upper bounds must be finite");
        refuseIf(equalBounds, "lower bound cannot equal upper bound");
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new SqlException(SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET, message);
        }
    }
}
