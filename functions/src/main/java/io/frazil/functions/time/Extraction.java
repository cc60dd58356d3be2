package io.frazil.functions.time;

import static io.frazil.core.value.Timestamps.MICROS_PER_DAY;
import static io.frazil.core.value.Timestamps.MICROS_PER_HOUR;
import static io.frazil.core.value.Timestamps.MICROS_PER_MINUTE;
import static io.frazil.core.value.Timestamps.MICROS_PER_SECOND;
import static io.frazil.core.value.Timestamps.SECONDS_PER_DAY;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.util.EnumSet;
import java.util.Set;

/**
 * Fields of temporal values: exact from {@code extract}, and as doubles from {@code date_part}. The doubles are summed
 * from their parts in the order that PostgreSQL sums them, which shows in the last digit.
 */
public final class Extraction {
    private static final long SECONDS_PER_YEAR = 31_557_600;

    /** The fields that only grow, and so are infinite for an infinite value. The others are null for it. */
    private static final Set<DateUnit> UNBOUNDED = EnumSet.of(
            DateUnit.YEAR,
            DateUnit.DECADE,
            DateUnit.CENTURY,
            DateUnit.MILLENNIUM,
            DateUnit.ISO_YEAR,
            DateUnit.JULIAN,
            DateUnit.EPOCH);

    private static final Set<DateUnit> OF_CLOCK = EnumSet.range(DateUnit.MICROSECOND, DateUnit.HOUR);
    private static final Set<DateUnit> OF_ZONE = EnumSet.range(DateUnit.TIMEZONE, DateUnit.TIMEZONE_MINUTE);

    private final boolean exact;
    private final UnitArgument units;
    private final ZoneConverter zone;
    private final Decimal number = new Decimal();
    private final Decimal operand = new Decimal();

    public Extraction(CallSite site) {
        exact = site.resultType().kind() == TypeKind.NUMERIC;
        TypeKind kind = site.argumentType(1).kind();
        units = new UnitArgument(kind == TypeKind.DATE && !exact ? TypeKind.TIMESTAMP : kind);
        zone = new ZoneConverter(site.zone());
    }

    @Scalar(
            value = "extract(text, date) -> numeric",
            doc =
                    "A field, written extract(field FROM value): microseconds, milliseconds, second, minute, hour, day, week,"
                            + " month, quarter, year, decade, century, millennium, dow, isodow, doy, isoyear, julian, epoch,"
                            + " timezone, timezone_hour or timezone_minute.")
    public void ofDate(Bytes field, long date, Cell out) {
        DateUnit unit = units.get(field);
        if (OF_CLOCK.contains(unit) || OF_ZONE.contains(unit)) {
            throw units.notSupported(field);
        }
        if (!Dates.isFinite(date)) {
            giveForInfinity(unit, date, out);
        } else {
            give(unit == DateUnit.EPOCH ? date * SECONDS_PER_DAY : calendarField(unit, date, field), out);
        }
    }

    @Scalar(value = "date_part(text, date) -> float8", doc = "As extract, in double precision.")
    public void ofMidnight(Bytes field, long date, Cell out) {
        ofTimestamp(field, TemporalCasts.midnight(date), out);
    }

    @Scalar({"extract(text, timestamp) -> numeric", "date_part(text, timestamp) -> float8"})
    public void ofTimestamp(Bytes field, long timestamp, Cell out) {
        ofLocal(units.get(field), field, timestamp, out);
    }

    @Scalar(
            value = {"extract(text, timestamptz) -> numeric", "date_part(text, timestamptz) -> float8"},
            volatility = Volatility.ZONE_DEPENDENT)
    public void ofInstant(Bytes field, long instant, Cell out) {
        DateUnit unit = units.get(field);
        if (OF_ZONE.contains(unit) && Timestamps.isFinite(instant)) {
            int offset = zone.offsetAt(instant);
            give(
                    unit == DateUnit.TIMEZONE
                            ? offset
                            : unit == DateUnit.TIMEZONE_HOUR ? offset / 3600 : offset / 60 % 60,
                    out);
        } else {
            ofLocal(unit, field, unit == DateUnit.EPOCH ? instant : zone.toLocal(instant), out);
        }
    }

    @Scalar({"extract(text, time) -> numeric", "date_part(text, time) -> float8"})
    public void ofTime(Bytes field, long time, Cell out) {
        DateUnit unit = units.get(field);
        if (unit == DateUnit.EPOCH) {
            giveSeconds(time, out);
        } else if (OF_CLOCK.contains(unit)) {
            giveClockField(unit, time, out);
        } else {
            throw units.notSupported(field);
        }
    }

    @Scalar({"extract(text, interval) -> numeric", "date_part(text, interval) -> float8"})
    public void ofInterval(Bytes field, Interval interval, Cell out) {
        DateUnit unit = units.get(field);
        int years = interval.months() / 12;
        int months = interval.months() % 12;
        switch (unit) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> giveClockField(unit, interval.micros(), out);
            case DAY -> give(interval.days(), out);
            case MONTH -> give(months, out);
            case QUARTER -> give(months / 3 + 1L, out);
            case YEAR -> give(years, out);
            case DECADE -> give(years / 10, out);
            case CENTURY -> give(years / 100, out);
            case MILLENNIUM -> give(years / 1000, out);
            case EPOCH -> giveLength(years, months, interval, out);
            default -> throw units.notSupported(field);
        }
    }

    /** The century or millennium of a year. There is no century 0, as there is no year 0. */
    public static long period(int year, int length) {
        return year > 0 ? (year - 1) / length + 1L : year / length - 1L;
    }

    private void ofLocal(DateUnit unit, Bytes field, long local, Cell out) {
        if (!Timestamps.isFinite(local)) {
            giveForInfinity(unit, local, out);
        } else if (unit == DateUnit.EPOCH) {
            giveSeconds(local, out);
        } else if (unit == DateUnit.JULIAN) {
            giveJulian(Timestamps.date(local) - Dates.MIN, Timestamps.time(local), out);
        } else if (OF_CLOCK.contains(unit)) {
            giveClockField(unit, Timestamps.time(local), out);
        } else {
            give(calendarField(unit, Timestamps.date(local), field), out);
        }
    }

    private long calendarField(DateUnit unit, long date, Bytes field) {
        return switch (unit) {
            case DAY -> Dates.dayOfMonth(date);
            case WEEK -> Dates.isoWeek(date);
            case MONTH -> Dates.month(date);
            case QUARTER -> (Dates.month(date) + 2) / 3;
            case YEAR -> period(Dates.year(date), 1);
            case DECADE -> Math.floorDiv(Dates.year(date), 10);
            case CENTURY -> period(Dates.year(date), 100);
            case MILLENNIUM -> period(Dates.year(date), 1000);
            case DAY_OF_WEEK -> Dates.isoDayOfWeek(date) % 7;
            case ISO_DAY_OF_WEEK -> Dates.isoDayOfWeek(date);
            case DAY_OF_YEAR -> Dates.dayOfYear(date);
            case ISO_YEAR -> period(Dates.isoYear(date), 1);
            case JULIAN -> date - Dates.MIN;
            default -> throw units.notSupported(field);
        };
    }

    private void giveClockField(DateUnit unit, long time, Cell out) {
        long micros = time % MICROS_PER_MINUTE;
        long seconds = micros / MICROS_PER_SECOND;
        double fraction = (double) (micros % MICROS_PER_SECOND);
        switch (unit) {
            case HOUR -> give(time / MICROS_PER_HOUR, out);
            case MINUTE -> give(time / MICROS_PER_MINUTE % 60, out);
            case SECOND -> give(micros, 6, (double) seconds + fraction / 1e6, out);
            case MILLISECOND -> give(micros, 3, (double) seconds * 1e3 + fraction / 1e3, out);
            default -> give(micros, out);
        }
    }

    private void giveLength(long years, long months, Interval interval, Cell out) {
        long ofYears = years * SECONDS_PER_YEAR;
        long ofMonths = months * Interval.DAYS_PER_MONTH * SECONDS_PER_DAY;
        long ofDays = (long) interval.days() * SECONDS_PER_DAY;
        if (exact) {
            number.set(ofYears + ofMonths + ofDays)
                    .add(operand.set(interval.micros(), 6))
                    .write(out.startBytes());
        } else {
            out.setDouble((double) interval.micros() / 1e6 + (double) ofYears + (double) ofMonths + (double) ofDays);
        }
    }

    private void giveJulian(long day, long time, Cell out) {
        if (exact) {
            number.set(time)
                    .divide(operand.set(MICROS_PER_DAY))
                    .add(operand.set(day))
                    .write(out.startBytes());
        } else {
            long seconds = time / MICROS_PER_SECOND;
            out.setDouble(
                    (double) day + ((double) seconds + (double) (time % MICROS_PER_SECOND) / 1e6) / SECONDS_PER_DAY);
        }
    }

    private void giveForInfinity(DateUnit unit, long infinity, Cell out) {
        if (!UNBOUNDED.contains(unit)) {
            out.setNull();
        } else if (exact) {
            number.setInfinity(Long.signum(infinity)).write(out.startBytes());
        } else {
            out.setDouble(infinity < 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
    }

    private void giveSeconds(long micros, Cell out) {
        give(micros, 6, (double) micros / 1e6, out);
    }

    private void give(long value, Cell out) {
        give(value, 0, (double) value, out);
    }

    private void give(long unscaled, int scale, double approximate, Cell out) {
        if (exact) {
            number.set(unscaled, scale).write(out.startBytes());
        } else {
            out.setDouble(approximate);
        }
    }
}
