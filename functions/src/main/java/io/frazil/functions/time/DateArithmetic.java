package io.frazil.functions.time;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.functions.Scalar;

/** Arithmetic on dates and on times of day. */
public final class DateArithmetic {
    private DateArithmetic() {}

    @Scalar(value = "+(date, int4) -> date", doc = "Moves a date by days, or a date, time or timestamp by an interval.")
    public static long addDays(long date, long days) {
        return Dates.isFinite(date) ? Dates.check(date + days) : date;
    }

    @Scalar("+(int4, date) -> date")
    public static long addToDays(long days, long date) {
        return addDays(date, days);
    }

    @Scalar(value = "-(date, int4) -> date", doc = "Moves back, or gives the days or the interval between two values.")
    public static long subtractDays(long date, long days) {
        return addDays(date, -days);
    }

    @Scalar("-(date, date) -> int4")
    public static long daysBetween(long later, long earlier) {
        if (!Dates.isFinite(later) || !Dates.isFinite(earlier)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite dates");
        }
        return later - earlier;
    }

    @Scalar("+(date, interval) -> timestamp")
    public static long addInterval(long date, Interval interval) {
        return TimestampArithmetic.add(TemporalCasts.midnight(date), interval);
    }

    @Scalar("+(interval, date) -> timestamp")
    public static long addToInterval(Interval interval, long date) {
        return addInterval(date, interval);
    }

    @Scalar("-(date, interval) -> timestamp")
    public static long subtractInterval(long date, Interval interval) {
        return TimestampArithmetic.subtract(TemporalCasts.midnight(date), interval);
    }

    @Scalar("+(date, time) -> timestamp")
    public static long atTime(long date, long time) {
        return Timestamps.add(TemporalCasts.midnight(date), time);
    }

    @Scalar("+(time, date) -> timestamp")
    public static long onDate(long time, long date) {
        return atTime(date, time);
    }

    @Scalar(value = "+(time, interval) -> time", total = true)
    public static long later(long time, Interval interval) {
        return Math.floorMod(time + interval.microsBeyondWholeDays(), Timestamps.MICROS_PER_DAY);
    }

    @Scalar(value = "+(interval, time) -> time", total = true)
    public static long laterBy(Interval interval, long time) {
        return later(time, interval);
    }

    @Scalar(value = "-(time, interval) -> time", total = true)
    public static long earlier(long time, Interval interval) {
        return Math.floorMod(time - interval.microsBeyondWholeDays(), Timestamps.MICROS_PER_DAY);
    }

    @Scalar(value = "-(time, time) -> interval", total = true)
    public static void timeBetween(long later, long earlier, Interval out) {
        out.set(0, 0, later - earlier);
    }
}
