package io.frazil.functions.time;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;

/** Arithmetic on timestamps. An interval is applied a part at a time: months, then days, then microseconds. */
public final class TimestampArithmetic {
    private final ZoneConverter zone;

    public TimestampArithmetic(CallSite site) {
        zone = new ZoneConverter(site.zone());
    }

    @Scalar("+(timestamp, interval) -> timestamp")
    public static long add(long timestamp, Interval interval) {
        return move(timestamp, interval, 1);
    }

    @Scalar("+(interval, timestamp) -> timestamp")
    public static long addTo(Interval interval, long timestamp) {
        return move(timestamp, interval, 1);
    }

    @Scalar("-(timestamp, interval) -> timestamp")
    public static long subtract(long timestamp, Interval interval) {
        return move(timestamp, interval, -1);
    }

    @Scalar(value = "+(timestamptz, interval) -> timestamptz", volatility = Volatility.ZONE_DEPENDENT)
    public long addInZone(long instant, Interval interval) {
        return moveInZone(instant, interval, 1);
    }

    @Scalar(value = "+(interval, timestamptz) -> timestamptz", volatility = Volatility.ZONE_DEPENDENT)
    public long addToInZone(Interval interval, long instant) {
        return moveInZone(instant, interval, 1);
    }

    @Scalar(value = "-(timestamptz, interval) -> timestamptz", volatility = Volatility.ZONE_DEPENDENT)
    public long subtractInZone(long instant, Interval interval) {
        return moveInZone(instant, interval, -1);
    }

    @Scalar({"-(timestamp, timestamp) -> interval", "-(timestamptz, timestamptz) -> interval"})
    public static void between(long later, long earlier, Interval out) {
        if (!Timestamps.isFinite(later) || !Timestamps.isFinite(earlier)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite timestamps");
        }
        long micros = difference(later, earlier);
        out.set(0, micros / Timestamps.MICROS_PER_DAY, micros % Timestamps.MICROS_PER_DAY);
    }

    @Scalar(
            value = "age(timestamp, timestamp) -> interval",
            doc = "The first minus the second in years, months and days. With one argument, today's midnight minus it.")
    public static void age(long left, long right, Interval out) {
        calendarDifference(Timestamps.check(left), Timestamps.check(right), left < right, out);
    }

    @Scalar(value = "age(timestamptz, timestamptz) -> interval", volatility = Volatility.ZONE_DEPENDENT)
    public void ageInZone(long left, long right, Interval out) {
        calendarDifference(
                zone.toLocal(Timestamps.check(left)), zone.toLocal(Timestamps.check(right)), left < right, out);
    }

    @Scalar(
            value = {"isfinite(timestamp) -> bool", "isfinite(timestamptz) -> bool", "isfinite(date) -> bool"},
            total = true,
            doc = "Whether the value is neither infinity nor -infinity.")
    public static boolean isFinite(long value) {
        return Timestamps.isFinite(value);
    }

    /** The microseconds between two finite timestamps, if a long holds them. */
    static long difference(long later, long earlier) {
        long micros = later - earlier;
        if ((micros < 0) != (later < earlier)) {
            throw Interval.outOfRange();
        }
        return micros;
    }

    private static long move(long timestamp, Interval interval, long sign) {
        long moved = timestamp;
        if (interval.months() != 0 && Timestamps.isFinite(moved)) {
            moved = Timestamps.check(moveDate(moved, sign * interval.months(), 0));
        }
        if (interval.days() != 0 && Timestamps.isFinite(moved)) {
            moved = Timestamps.check(moveDate(moved, 0, sign * interval.days()));
        }
        return Timestamps.add(moved, sign * interval.micros());
    }

    private long moveInZone(long instant, Interval interval, long sign) {
        long moved = instant;
        if (interval.months() != 0 && Timestamps.isFinite(moved)) {
            moved = Timestamps.check(zone.toInstant(moveDate(zone.toLocal(moved), sign * interval.months(), 0)));
        }
        if (interval.days() != 0 && Timestamps.isFinite(moved)) {
            moved = Timestamps.check(zone.toInstant(moveDate(zone.toLocal(moved), 0, sign * interval.days())));
        }
        return Timestamps.add(moved, sign * interval.micros());
    }

    private static long moveDate(long local, long months, long days) {
        long date = Timestamps.date(local);
        return Timestamps.local((months == 0 ? date : Dates.addMonths(date, months)) + days, Timestamps.time(local));
    }

    /** Subtracts field by field. Days are borrowed from a month as long as the earlier value's. */
    private static void calendarDifference(long left, long right, boolean negative, Interval out) {
        long later = negative ? right : left;
        long earlier = negative ? left : right;
        long to = Timestamps.date(later);
        long from = Timestamps.date(earlier);
        long micros = Timestamps.time(later) - Timestamps.time(earlier);
        long days = Dates.dayOfMonth(to) - Dates.dayOfMonth(from) - (micros < 0 ? 1L : 0L);
        long months = 12L * (Dates.year(to) - Dates.year(from)) + Dates.month(to) - Dates.month(from);
        if (days < 0) {
            days += Dates.daysInMonth(Dates.year(from), Dates.month(from));
            months--;
        }
        out.set(months, days, Math.floorMod(micros, Timestamps.MICROS_PER_DAY));
        if (negative) {
            out.negate();
        }
    }
}
