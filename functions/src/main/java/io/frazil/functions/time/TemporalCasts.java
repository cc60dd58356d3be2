package io.frazil.functions.time;

import static io.frazil.functions.CastContext.ASSIGNMENT;
import static io.frazil.functions.CastContext.IMPLICIT;
import static io.frazil.functions.Volatility.ZONE_DEPENDENT;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Cast;
import io.frazil.functions.Scalar;

/** Casts among the temporal types, and rounding to their precisions. */
public final class TemporalCasts {
    private final ZoneConverter zone;
    private final int precision;

    public TemporalCasts(CallSite site) {
        zone = new ZoneConverter(site.zone());
        precision = site.resultType().precision();
    }

    @Cast(value = "date -> timestamp", context = IMPLICIT)
    public static long midnight(long date) {
        if (!Dates.isFinite(date)) {
            return date;
        }
        if (date > Timestamps.MAX_DATE) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range for timestamp");
        }
        return date * Timestamps.MICROS_PER_DAY;
    }

    @Cast(value = "date -> timestamptz", context = IMPLICIT, volatility = ZONE_DEPENDENT)
    public long midnightInZone(long date) {
        return toInstant(midnight(date));
    }

    @Cast(value = "timestamp -> timestamptz", context = IMPLICIT, volatility = ZONE_DEPENDENT)
    public long toInstant(long local) {
        return checked(zone.toInstant(local));
    }

    @Cast(value = "timestamptz -> timestamp", context = ASSIGNMENT, volatility = ZONE_DEPENDENT)
    public long toLocal(long instant) {
        return checked(zone.toLocal(instant));
    }

    @Cast(value = "timestamp -> date", context = ASSIGNMENT, total = true)
    public static long date(long timestamp) {
        return Timestamps.date(timestamp);
    }

    @Cast(value = "timestamptz -> date", context = ASSIGNMENT, volatility = ZONE_DEPENDENT)
    public long dateInZone(long instant) {
        return Timestamps.date(toLocal(instant));
    }

    @Cast(value = "timestamp -> time", context = ASSIGNMENT, total = true)
    public static void time(long timestamp, Cell out) {
        if (Timestamps.isFinite(timestamp)) {
            out.setLong(Timestamps.time(timestamp));
        } else {
            out.setNull();
        }
    }

    @Cast(value = "timestamptz -> time", context = ASSIGNMENT, total = true, volatility = ZONE_DEPENDENT)
    public void timeInZone(long instant, Cell out) {
        time(zone.toLocal(instant), out);
    }

    @Cast(value = "time -> interval", context = IMPLICIT, total = true)
    public static void sinceMidnight(long time, Interval out) {
        out.set(0, 0, time);
    }

    @Cast(value = "interval -> time", context = ASSIGNMENT, total = true)
    public static long timeOfInterval(Interval interval) {
        return interval.microsBeyondWholeDays();
    }

    @Scalar(value = "$fit(time) -> time", total = true)
    public long fitTime(long time) {
        return Timestamps.roundMicros(time, precision);
    }

    @Scalar({"$fit(timestamp) -> timestamp", "$fit(timestamptz) -> timestamptz"})
    public long fitTimestamp(long timestamp) {
        return Timestamps.round(timestamp, precision);
    }

    @Scalar("$fit(interval) -> interval")
    public void fitInterval(Interval interval, Interval out) {
        out.set(interval).round(precision);
    }

    /** Returns an infinity or a timestamp that is in range. */
    static long checked(long timestamp) {
        return Timestamps.isFinite(timestamp) ? Timestamps.check(timestamp) : timestamp;
    }
}
