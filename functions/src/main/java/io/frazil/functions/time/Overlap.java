package io.frazil.functions.time;

import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Interval;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;

/** {@code OVERLAPS}, whose periods are given by two ends, in either order, or by a start and a length. */
public final class Overlap {
    private final TypeKind kind;
    private final TimestampArithmetic arithmetic;
    private final Interval length = new Interval();
    private final Period first;
    private final Period second;

    public Overlap(CallSite site) {
        kind = site.argumentType(0).kind();
        arithmetic = new TimestampArithmetic(site);
        first = new Period(site.argumentType(1).kind() == TypeKind.INTERVAL);
        second = new Period(site.argumentType(3).kind() == TypeKind.INTERVAL);
    }

    @Scalar(
            value = {
                "overlaps(timestamp, timestamp, timestamp, timestamp) -> bool",
                "overlaps(timestamp, timestamp, timestamp, interval) -> bool",
                "overlaps(timestamp, interval, timestamp, timestamp) -> bool",
                "overlaps(timestamp, interval, timestamp, interval) -> bool",
                "overlaps(timestamptz, timestamptz, timestamptz, timestamptz) -> bool",
                "overlaps(timestamptz, timestamptz, timestamptz, interval) -> bool",
                "overlaps(timestamptz, interval, timestamptz, timestamptz) -> bool",
                "overlaps(timestamptz, interval, timestamptz, interval) -> bool",
                "overlaps(time, time, time, time) -> bool",
                "overlaps(time, time, time, interval) -> bool",
                "overlaps(time, interval, time, time) -> bool",
                "overlaps(time, interval, time, interval) -> bool"
            },
            acceptsNull = true,
            volatility = Volatility.ZONE_DEPENDENT,
            doc =
                    "Whether two periods share a moment, written (start, end) OVERLAPS (start, end). An end may be a length.")
    public void overlaps(Cell firstStart, Cell firstEnd, Cell secondStart, Cell secondEnd, Cell out) {
        first.set(firstStart, firstEnd);
        second.set(secondStart, secondEnd);
        Period earlier = first.start < second.start ? first : second;
        long laterStart = Math.max(first.start, second.start);
        if (first.knownEnds == 0 || second.knownEnds == 0) {
            out.setNull();
        } else if (first.start != second.start && laterStart < earlier.end) {
            out.setBoolean(true);
        } else if (first.knownEnds == 1 || second.knownEnds == 1) {
            out.setNull();
        } else {
            out.setBoolean(first.start == second.start);
        }
    }

    /** A period of which only one end is known has that for both. */
    private final class Period {
        private final boolean byLength;
        private int knownEnds;
        private long start;
        private long end;

        Period(boolean byLength) {
            this.byLength = byLength;
        }

        void set(Cell from, Cell to) {
            boolean hasEnd = !to.isNull() && !(byLength && from.isNull());
            long other = !hasEnd ? from.getLong() : byLength ? after(from.getLong(), to) : to.getLong();
            long one = from.isNull() ? other : from.getLong();
            knownEnds = (from.isNull() ? 0 : 1) + (hasEnd ? 1 : 0);
            start = Math.min(one, other);
            end = Math.max(one, other);
        }

        private long after(long moment, Cell interval) {
            length.read(interval.bytes());
            return switch (kind) {
                case TIME -> DateArithmetic.later(moment, length);
                case TIMESTAMP -> TimestampArithmetic.add(moment, length);
                default -> arithmetic.addInZone(moment, length);
            };
        }
    }
}
