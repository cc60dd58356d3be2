package io.frazil.functions.time;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;

/** Rounding down to a unit of the calendar, or to a multiple of an interval. */
public final class Truncation {
    private final UnitArgument units;
    private final ZoneConverter zone;
    private final LastParsed<ZoneConverter> namedZones = ZoneConversion.namedZones();

    public Truncation(CallSite site) {
        units = new UnitArgument(site.argumentType(1).kind());
        zone = new ZoneConverter(site.zone());
    }

    @Scalar(
            value = "date_trunc(text, timestamp) -> timestamp",
            doc = "Rounds down to a unit from microseconds to millennium, in the given time zone or the connection's.")
    public long truncate(Bytes unitName, long timestamp) {
        if (!Timestamps.isFinite(timestamp)) {
            return timestamp;
        }
        DateUnit unit = units.get(unitName);
        long length = clockLength(unit);
        return length > 0
                ? timestamp - Math.floorMod(timestamp, length)
                : Timestamps.of(firstDay(unit, Timestamps.date(timestamp), unitName), 0);
    }

    @Scalar(value = "date_trunc(text, timestamptz) -> timestamptz", volatility = Volatility.ZONE_DEPENDENT)
    public long truncateInZone(Bytes unitName, long instant) {
        return truncateIn(zone, unitName, instant);
    }

    @Scalar("date_trunc(text, timestamptz, text) -> timestamptz")
    public long truncateInNamedZone(Bytes unitName, long instant, Bytes zoneName) {
        return Timestamps.isFinite(instant) ? truncateIn(namedZones.get(zoneName), unitName, instant) : instant;
    }

    @Scalar("date_trunc(text, interval) -> interval")
    public void truncateInterval(Bytes unitName, Interval interval, Interval out) {
        DateUnit unit = units.get(unitName);
        long length = clockLength(unit);
        if (length > 0) {
            out.set(interval.months(), interval.days(), interval.micros() - interval.micros() % length);
        } else if (unit == DateUnit.DAY) {
            out.set(interval.months(), interval.days(), 0);
        } else {
            out.set((long) interval.months() - interval.months() % months(unit, unitName), 0, 0);
        }
    }

    @Scalar(
            value = {
                "date_bin(interval, timestamp, timestamp) -> timestamp",
                "date_bin(interval, timestamptz, timestamptz) -> timestamptz"
            },
            doc = "Rounds the second down to a whole number of intervals from the third.")
    public static long bin(Interval stride, long timestamp, long origin) {
        if (!Timestamps.isFinite(timestamp)) {
            return timestamp;
        }
        if (!Timestamps.isFinite(origin)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "origin out of range");
        }
        if (stride.months() != 0) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "timestamps cannot be binned into intervals containing months or years");
        }
        if (Math.abs(stride.wholeDays()) >= Long.MAX_VALUE / Timestamps.MICROS_PER_DAY) {
            throw Interval.outOfRange();
        }
        long length = stride.days() * Timestamps.MICROS_PER_DAY + stride.micros();
        if (length <= 0) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "stride must be greater than zero");
        }
        return Timestamps.add(timestamp, -Math.floorMod(TimestampArithmetic.difference(timestamp, origin), length));
    }

    /** Within a day the offset is kept, so that both readings of an hour that comes twice stay apart. */
    private long truncateIn(ZoneConverter converter, Bytes unitName, long instant) {
        if (!Timestamps.isFinite(instant)) {
            return instant;
        }
        DateUnit unit = units.get(unitName);
        long local = converter.toLocal(instant);
        long length = clockLength(unit);
        return Timestamps.check(
                length > 0
                        ? instant - Math.floorMod(local, length)
                        : converter.toInstant(Timestamps.local(firstDay(unit, Timestamps.date(local), unitName), 0)));
    }

    private long firstDay(DateUnit unit, long date, Bytes unitName) {
        if (unit == DateUnit.DAY || unit == DateUnit.WEEK) {
            return unit == DateUnit.DAY ? date : date + 1 - Dates.isoDayOfWeek(date);
        }
        int length = months(unit, unitName);
        // Centuries and millennia begin with year 1, and decades with year 0.
        long origin = unit == DateUnit.CENTURY || unit == DateUnit.MILLENNIUM ? 12 : 0;
        long month = Dates.year(date) * 12L + Dates.month(date) - 1;
        long first = month - Math.floorMod(month - origin, length);
        return Dates.of(Math.floorDiv(first, 12), Math.floorMod(first, 12) + 1, 1);
    }

    /** The microseconds of a unit that is shorter than a day, and otherwise 0. */
    private static long clockLength(DateUnit unit) {
        return switch (unit) {
            case MICROSECOND -> 1;
            case MILLISECOND -> 1000;
            case SECOND -> Timestamps.MICROS_PER_SECOND;
            case MINUTE -> Timestamps.MICROS_PER_MINUTE;
            case HOUR -> Timestamps.MICROS_PER_HOUR;
            default -> 0;
        };
    }

    private int months(DateUnit unit, Bytes unitName) {
        return switch (unit) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
            case DECADE -> 120;
            case CENTURY -> 1200;
            case MILLENNIUM -> 12_000;
            case WEEK, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> throw units.notSupported(unitName);
            default -> throw units.notRecognized(unitName.toString());
        };
    }
}
