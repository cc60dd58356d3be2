package io.frazil.core.value;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Converts between instants and the local timestamps of one zone. It remembers the period between two changes of offset
 * that it last saw, so nearby values allocate nothing. Infinities pass through, and results are not checked against the
 * range of timestamps. Not thread-safe.
 */
public final class ZoneConverter {
    /** No offset is this large, so a local time this far inside a period has one reading. */
    private static final long MARGIN_SECONDS = 2L * Timestamps.SECONDS_PER_DAY;

    private final ZoneId zone;
    private final ZoneRules rules;
    private long periodStart;
    private long periodEnd;
    private int periodOffset;

    public ZoneConverter(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
    }

    public ZoneId zone() {
        return zone;
    }

    /** The seconds east of Greenwich at an instant. */
    public int offsetAt(long instant) {
        moveTo(Math.floorDiv(instant, Timestamps.MICROS_PER_SECOND));
        return periodOffset;
    }

    public long toLocal(long instant) {
        return Timestamps.isFinite(instant) ? instant + offsetAt(instant) * Timestamps.MICROS_PER_SECOND : instant;
    }

    /**
     * As in PostgreSQL, a local time that was skipped takes the offset from before the change, and one that came twice
     * takes the offset from after it.
     */
    public long toInstant(long local) {
        return Timestamps.isFinite(local) ? local - offsetOfLocal(local) * Timestamps.MICROS_PER_SECOND : local;
    }

    private int offsetOfLocal(long local) {
        long second = Math.floorDiv(local, Timestamps.MICROS_PER_SECOND);
        moveTo(second - MARGIN_SECONDS);
        int offset = periodOffset;
        while (periodEnd <= second + MARGIN_SECONDS) {
            moveTo(periodEnd);
            if (second - periodOffset >= periodStart) {
                offset = periodOffset;
            }
        }
        return offset;
    }

    private void moveTo(long second) {
        if (second >= periodStart && second < periodEnd) {
            return;
        }
        Instant instant = Instant.ofEpochSecond(second);
        ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        periodStart = previous == null ? Long.MIN_VALUE : previous.toEpochSecond();
        periodEnd = next == null ? Long.MAX_VALUE : next.toEpochSecond();
        periodOffset = rules.getOffset(instant).getTotalSeconds();
    }
}
