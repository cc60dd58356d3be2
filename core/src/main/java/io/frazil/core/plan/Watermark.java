package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * How to work out, when an epoch ends, the value below which a column is not expected to change again. A later change
 * with a lesser value is <em>late</em>. Values are words of the column's type.
 */
public sealed interface Watermark {
    /** The value of a watermark that has not advanced yet. */
    long NONE = Long.MIN_VALUE;

    /** The watermark of a column of a relation that the plan scans. */
    record Scanned(long relation, int column) implements Watermark {}

    /** Another watermark plus a constant. */
    record Shifted(Watermark base, long distance) implements Watermark {}

    /** The greatest of the values {@code origin + n * step} that is not above another watermark. */
    record Floored(Watermark base, long step, long origin) implements Watermark {}

    /** A function that never falls, of another watermark, which is its input column 0. */
    record Mapped(Watermark base, SqlType baseType, Expression function) implements Watermark {}

    /** The least of several watermarks. */
    record Least(List<Watermark> parts) implements Watermark {}

    /** The sum, or the infinity that it has passed. */
    static long plus(long value, long distance) {
        long sum = value + distance;
        if (((value ^ sum) & (distance ^ sum)) < 0) {
            return distance < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }

    /** The greatest of the values {@code origin + n * step} that is not above {@code value}. */
    static long floor(long value, long step, long origin) {
        return plus(value, -Math.floorMod(plus(value, -origin), step));
    }
}
