package io.frazil.functions.time;

import static io.frazil.core.value.Interval.DAYS_PER_MONTH;
import static io.frazil.core.value.Timestamps.MICROS_PER_DAY;

import io.frazil.core.value.Interval;
import io.frazil.functions.Scalar;

/** Arithmetic on intervals. */
public final class IntervalArithmetic {
    private IntervalArithmetic() {}

    @Scalar("+(interval, interval) -> interval")
    public static void add(Interval left, Interval right, Interval out) {
        out.set(left).add(right);
    }

    @Scalar("-(interval, interval) -> interval")
    public static void subtract(Interval left, Interval right, Interval out) {
        out.set(left).subtract(right);
    }

    @Scalar("-(interval) -> interval")
    public static void negate(Interval interval, Interval out) {
        out.set(interval).negate();
    }

    @Scalar(value = "*(interval, float8) -> interval", doc = "Multiplies an interval.")
    public static void multiply(Interval interval, double factor, Interval out) {
        out.set(interval).multiply(factor);
    }

    @Scalar("*(float8, interval) -> interval")
    public static void times(double factor, Interval interval, Interval out) {
        out.set(interval).multiply(factor);
    }

    @Scalar(value = "/(interval, float8) -> interval", doc = "Divides an interval.")
    public static void divide(Interval interval, double divisor, Interval out) {
        out.set(interval).divide(divisor);
    }

    @Scalar(value = "isfinite(interval) -> bool", total = true)
    public static boolean isFinite(Interval unused) {
        return true;
    }

    @Scalar(value = "justify_hours(interval) -> interval", doc = "Turns each 24 hours into a day.")
    public static void justifyHours(Interval interval, Interval out) {
        long days = interval.days() + interval.micros() / MICROS_PER_DAY;
        long micros = interval.micros() % MICROS_PER_DAY;
        long borrowed = borrow(days, micros);
        out.set(interval.months(), days - borrowed, micros + borrowed * MICROS_PER_DAY);
    }

    @Scalar(value = "justify_days(interval) -> interval", doc = "Turns each 30 days into a month.")
    public static void justifyDays(Interval interval, Interval out) {
        long months = (long) interval.months() + interval.days() / DAYS_PER_MONTH;
        long days = interval.days() % DAYS_PER_MONTH;
        long borrowed = borrow(months, days);
        out.set(months - borrowed, days + borrowed * DAYS_PER_MONTH, interval.micros());
    }

    @Scalar(
            value = "justify_interval(interval) -> interval",
            doc = "Turns hours into days and days into months, and gives all parts one sign.")
    public static void justify(Interval interval, Interval out) {
        long micros = interval.microsBeyondWholeDays();
        long borrowed = borrow(interval.wholeDays(), micros);
        long days = interval.wholeDays() - borrowed;
        out.set(days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, micros + borrowed * MICROS_PER_DAY);
    }

    /** The unit that a larger part must give up so that a smaller one of the opposite sign takes its sign. */
    private static long borrow(long larger, long smaller) {
        return Long.signum(larger) * Long.signum(smaller) < 0 ? Long.signum(larger) : 0;
    }
}
