package io.frazil.planner.eventtime;

import io.frazil.core.plan.Watermark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column. Two columns of a row are <em>tied</em> if they have equal origins.
 *
 * @param origin stands for a value of the row, from which the column differs by {@code offset}
 * @param slack how far that difference can stray, as it does when days are added across a change of clocks
 */
record Timing(
        Object origin, long offset, long slack, @Nullable Watermark watermark) {
    /** A column that is tied to no other. */
    static Timing of(@Nullable Watermark watermark) {
        return new Timing(new Object(), 0, 0, watermark);
    }

    static Watermark shift(Watermark watermark, long distance) {
        return distance == 0 ? watermark : new Watermark.Shifted(watermark, distance);
    }

    /** Null if any part is. */
    static @Nullable Watermark least(List<@Nullable Watermark> parts) {
        List<Watermark> distinct = new ArrayList<>();
        for (Watermark part : parts) {
            if (part == null) {
                return null;
            }
            if (!distinct.contains(part)) {
                distinct.add(part);
            }
        }
        return distinct.size() == 1 ? distinct.get(0) : new Watermark.Least(List.copyOf(distinct));
    }

    static @Nullable Watermark least(@Nullable Watermark first, @Nullable Watermark second) {
        return least(Arrays.asList(first, second));
    }

    Timing with(@Nullable Watermark other) {
        return new Timing(origin, offset, slack, other);
    }

    Timing plus(long distance, long moreSlack) {
        return new Timing(
                origin,
                Watermark.plus(offset, distance),
                slack + moreSlack,
                watermark == null ? null : shift(watermark, distance - moreSlack));
    }

    boolean isTiedTo(Timing other) {
        return origin.equals(other.origin);
    }

    /** The least that this column can be above a tied one. */
    long leastAbove(Timing other) {
        return equals(other) ? 0 : Watermark.plus(offset, -other.offset) - slack - other.slack;
    }

    /** What this column is at least where {@code other} is at least {@code bound}; null if the two are not tied. */
    @Nullable
    Watermark given(Timing other, @Nullable Watermark bound) {
        return bound != null && isTiedTo(other) ? shift(bound, leastAbove(other)) : null;
    }

    /** Whether its watermark moves in steps, as the bounds of windows do. */
    boolean isWindowed() {
        return watermark != null && movesInSteps(watermark);
    }

    private static boolean movesInSteps(Watermark watermark) {
        if (watermark instanceof Watermark.Shifted shifted) {
            return movesInSteps(shifted.base());
        }
        return watermark instanceof Watermark.Least least
                ? least.parts().stream().allMatch(Timing::movesInSteps)
                : !(watermark instanceof Watermark.Scanned);
    }
}
