package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/**
 * A reusable {@code interval}: months, days and microseconds, each with its own sign. Operations change this value and
 * return it. The stored form is the three numbers in that order, sixteen bytes in all.
 */
public final class Interval {
    /** The days that a month counts for when intervals are compared or divided. */
    public static final int DAYS_PER_MONTH = 30;

    private int months;
    private int days;
    private long micros;

    public static SqlException outOfRange() {
        return new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "interval out of range");
    }

    public Interval read(Bytes stored) {
        return read(stored.array(), 0);
    }

    public Interval read(byte[] stored, int offset) {
        months = Bytes.intAt(stored, offset);
        days = Bytes.intAt(stored, offset + 4);
        micros = Bytes.longAt(stored, offset + 8);
        return this;
    }

    /** Appends the stored form. */
    public void write(Bytes out) {
        out.appendInt(months).appendInt(days).appendLong(micros);
    }

    /** Refuses months or days that do not fit an int. */
    public Interval set(long newMonths, long newDays, long newMicros) {
        if (newMonths != (int) newMonths || newDays != (int) newDays) {
            throw outOfRange();
        }
        months = (int) newMonths;
        days = (int) newDays;
        micros = newMicros;
        return this;
    }

    public Interval set(Interval other) {
        return set(other.months, other.days, other.micros);
    }

    public int months() {
        return months;
    }

    public int days() {
        return days;
    }

    public long micros() {
        return micros;
    }

    /** The length in days, rounded down, with months of 30 days and days of 24 hours. */
    public long wholeDays() {
        return (long) months * DAYS_PER_MONTH + days + Math.floorDiv(micros, Timestamps.MICROS_PER_DAY);
    }

    /** What {@link #wholeDays} leaves of the length. It is never negative. */
    public long microsBeyondWholeDays() {
        return Math.floorMod(micros, Timestamps.MICROS_PER_DAY);
    }

    /** Orders by length, so that one month equals 30 days. */
    public int compare(Interval other) {
        int order = Long.compare(wholeDays(), other.wholeDays());
        return order != 0 ? order : Long.compare(microsBeyondWholeDays(), other.microsBeyondWholeDays());
    }

    /** The sign of the length. */
    public int signum() {
        return Long.signum(wholeDays() != 0 ? wholeDays() : microsBeyondWholeDays());
    }

    public Interval negate() {
        if (micros == Long.MIN_VALUE) {
            throw outOfRange();
        }
        return set(-(long) months, -(long) days, -micros);
    }

    public Interval add(Interval other) {
        long sum = micros + other.micros;
        if (((micros ^ sum) & (other.micros ^ sum)) < 0) {
            throw outOfRange();
        }
        return set((long) months + other.months, (long) days + other.days, sum);
    }

    public Interval subtract(Interval other) {
        long difference = micros - other.micros;
        if (((micros ^ other.micros) & (micros ^ difference)) < 0) {
            throw outOfRange();
        }
        return set((long) months - other.months, (long) days - other.days, difference);
    }

    public Interval multiply(double factor) {
        return setFractional(months * factor, days * factor, (double) micros * factor);
    }

    public Interval divide(double divisor) {
        if (divisor == 0) {
            throw new SqlException(SqlState.DIVISION_BY_ZERO, "division by zero");
        }
        return setFractional(months / divisor, days / divisor, (double) micros / divisor);
    }

    /** Rounds the seconds to {@code precision} fractional digits, or not at all if that is negative. */
    public Interval round(int precision) {
        micros = Timestamps.roundMicros(micros, precision);
        return this;
    }

    @Override
    public String toString() {
        return months + " months " + days + " days " + micros + " microseconds";
    }

    /** Passes fractions of months down to days, and of days down to microseconds. */
    private Interval setFractional(double newMonths, double newDays, double newMicros) {
        if (!(Math.abs(newMonths) < 0x1p32 && Math.abs(newDays) < 0x1p32)) {
            throw outOfRange();
        }
        double extraDays = roundToMillionths((newMonths - (long) newMonths) * DAYS_PER_MONTH);
        double extraSeconds = roundToMillionths(
                (newDays - (long) newDays + extraDays - (long) extraDays) * Timestamps.SECONDS_PER_DAY);
        long carriedDays = (long) (extraSeconds / Timestamps.SECONDS_PER_DAY);
        extraSeconds -= (double) (carriedDays * Timestamps.SECONDS_PER_DAY);
        double total = Math.rint(newMicros + extraSeconds * Timestamps.MICROS_PER_SECOND);
        if (!(total >= -0x1p63 && total < 0x1p63)) {
            throw outOfRange();
        }
        return set((long) newMonths, (long) newDays + carriedDays + (long) extraDays, (long) total);
    }

    private static double roundToMillionths(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }
}
