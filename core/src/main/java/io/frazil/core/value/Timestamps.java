package io.frazil.core.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Instant;

/**
 * Timestamps as microseconds since 1970-01-01 00:00, and times as microseconds since midnight.
 *
 * <p>Timestamps run from 4714-11-24 BC to the end of the year 294246, the last whole year that a long holds. That is
 * 30 years short of PostgreSQL, which counts from 2000. Times run from 00:00 to 24:00.
 */
public final class Timestamps {
    public static final long NEGATIVE_INFINITY = Long.MIN_VALUE;
    public static final long POSITIVE_INFINITY = Long.MAX_VALUE;

    public static final int SECONDS_PER_DAY = 86_400;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /** The most fractional digits of a second. */
    public static final int MAX_PRECISION = 6;

    /** The date of the last timestamp. */
    public static final long MAX_DATE = 106_751_981;

    public static final long MIN = Dates.MIN * MICROS_PER_DAY;
    public static final long MAX = (MAX_DATE + 1) * MICROS_PER_DAY - 1;

    /** 2000-01-01 00:00, from which PostgreSQL's binary forms count. */
    public static final long POSTGRES_EPOCH = Dates.POSTGRES_EPOCH * MICROS_PER_DAY;

    private Timestamps() {}

    public static boolean isFinite(long timestamp) {
        return timestamp != NEGATIVE_INFINITY && timestamp != POSITIVE_INFINITY;
    }

    public static boolean isInRange(long timestamp) {
        return timestamp >= MIN && timestamp <= MAX;
    }

    /** Returns a finite timestamp, or refuses one that is out of range. */
    public static long check(long timestamp) {
        if (!isInRange(timestamp)) {
            throw outOfRange();
        }
        return timestamp;
    }

    public static SqlException outOfRange() {
        return new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp out of range");
    }

    /** The timestamp at a time on a finite date. Refuses one that is out of range. */
    public static long of(long date, long time) {
        return check(local(date, time));
    }

    /** As {@link #of}, but allows a day beyond each end, where the local time of a valid instant may lie. */
    public static long local(long date, long time) {
        if (date < Dates.MIN - 1 || date > MAX_DATE + 1) {
            throw outOfRange();
        }
        return date * MICROS_PER_DAY + time;
    }

    public static long ofInstant(Instant instant) {
        long seconds = instant.getEpochSecond();
        long time = Math.floorMod(seconds, SECONDS_PER_DAY) * MICROS_PER_SECOND + instant.getNano() / 1000;
        return of(Math.floorDiv(seconds, SECONDS_PER_DAY), time);
    }

    /** Moves a timestamp, unless it is infinite. Refuses a result that is out of range. */
    public static long add(long timestamp, long micros) {
        if (!isFinite(timestamp)) {
            return timestamp;
        }
        long sum = timestamp + micros;
        if (((timestamp ^ sum) & (micros ^ sum)) < 0) {
            throw outOfRange();
        }
        return check(sum);
    }

    /** The date of a timestamp. That of an infinity is the same infinity. */
    public static long date(long timestamp) {
        return isFinite(timestamp) ? Math.floorDiv(timestamp, MICROS_PER_DAY) : timestamp;
    }

    /** The time of day of a finite timestamp. */
    public static long time(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    /** Rounds a timestamp to {@code precision} fractional digits, or not at all if that is negative. */
    public static long round(long timestamp, int precision) {
        if (precision < 0 || !isFinite(timestamp)) {
            return timestamp;
        }
        // PostgreSQL rounds halves away from its own epoch.
        return check(roundMicros(timestamp - POSTGRES_EPOCH, precision) + POSTGRES_EPOCH);
    }

    /** Rounds a time or a duration half away from zero, or not at all if {@code precision} is negative. */
    public static long roundMicros(long micros, int precision) {
        if (precision < 0 || precision >= MAX_PRECISION) {
            return micros;
        }
        long unit = Digits.powerOfTen(MAX_PRECISION - precision);
        long shifted = micros + Long.signum(micros) * (unit / 2);
        if ((shifted ^ micros) < 0) {
            throw Interval.outOfRange();
        }
        return shifted / unit * unit;
    }
}
