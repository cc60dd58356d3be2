package io.frazil.functions.format;

import static io.frazil.core.value.Timestamps.MICROS_PER_SECOND;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import java.util.Arrays;

/** The numbers that a template has read, and the moment that they add up to. As in PostgreSQL, 0 means not given. */
final class DateParts {
    enum Part {
        BEFORE_CHRIST,
        CENTURY,
        YEAR,
        YEAR_DIGITS,
        MONTH,
        DAY,
        DAY_OF_YEAR,
        WEEK,
        WEEK_OF_MONTH,
        /** From 1 for Monday. */
        WEEKDAY,
        JULIAN,
        TWELVE_HOURS,
        AFTERNOON,
        HOUR,
        MINUTE,
        SECOND,
        SECOND_OF_DAY,
        MILLISECOND,
        MICROSECOND,
        PRECISION,
        OFFSET_SIGN,
        OFFSET_HOURS,
        OFFSET_MINUTES
    }

    private final long[] values = new long[Part.values().length];
    private boolean byMonths;
    private boolean byIsoWeeks;

    void clear() {
        Arrays.fill(values, 0);
        byMonths = false;
        byIsoWeeks = false;
    }

    // The ordinal only indexes an array that lives as long as one call.
    @SuppressWarnings("EnumOrdinal")
    private static int slot(Part part) {
        return part.ordinal();
    }

    long get(Part part) {
        return values[slot(part)];
    }

    void replace(Part part, long value) {
        values[slot(part)] = value;
    }

    /** Refuses a value that differs from what another field gave. */
    void set(Part part, long value, DateTemplate.Field field) {
        if (get(part) != 0 && get(part) != value) {
            throw invalid("conflicting values for \"" + field.spelling() + "\" field in formatting string");
        }
        replace(part, value);
    }

    void noteConvention(DateKeyword keyword) {
        byMonths |= keyword.isOfMonths();
        byIsoWeeks |= keyword.isOfIsoWeeks();
        if (byMonths && byIsoWeeks) {
            throw invalid("invalid combination of date conventions")
                    .withHint("Use either ISO week fields or month and day fields.");
        }
    }

    long toDate(Bytes text) {
        time(text);
        long date = date(text);
        if (!Dates.isInRange(date)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range: \"" + text + "\"");
        }
        return date;
    }

    long toInstant(Bytes text, ZoneConverter zone) {
        long time = time(text);
        long local = Timestamps.local(date(text), time);
        if (!isWithin(get(Part.OFFSET_HOURS), 16) || !isWithin(get(Part.OFFSET_MINUTES), 60)) {
            throw new SqlException(
                    SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
                    "time zone displacement out of range: \"" + text + "\"");
        }
        long minutesEast = get(Part.OFFSET_SIGN) * (get(Part.OFFSET_HOURS) * 60 + get(Part.OFFSET_MINUTES));
        long instant =
                get(Part.OFFSET_SIGN) == 0 ? zone.toInstant(local) : local - minutesEast * Timestamps.MICROS_PER_MINUTE;
        return Timestamps.round(Timestamps.check(instant), (int) or(Part.PRECISION, -1));
    }

    private long time(Bytes text) {
        long ofDay = get(Part.SECOND_OF_DAY);
        long hour = or(Part.HOUR, ofDay / 3600);
        long minute = or(Part.MINUTE, ofDay / 60 % 60);
        long second = or(Part.SECOND, ofDay % 60);
        long micros = get(Part.MILLISECOND) * 1000 + get(Part.MICROSECOND);
        if (get(Part.TWELVE_HOURS) != 0) {
            if (!isWithin(hour - 1, 12)) {
                throw invalid("hour \"" + hour + "\" is invalid for the 12-hour clock")
                        .withHint("Use HH24 for hours from 0 to 23.");
            }
            hour = hour % 12 + 12 * get(Part.AFTERNOON);
        }
        if (!isWithin(hour, 24)
                || !isWithin(minute, 60)
                || !isWithin(second, 60)
                || !isWithin(micros, MICROS_PER_SECOND)) {
            throw fieldOverflow(text);
        }
        return (hour * 3600 + minute * 60 + second) * MICROS_PER_SECOND + micros;
    }

    private long date(Bytes text) {
        long year = year();
        long month = 1;
        long day = 1;
        boolean hasIsoWeek = byIsoWeeks && get(Part.WEEK) != 0;
        if (hasIsoWeek || get(Part.JULIAN) != 0) {
            long counted = hasIsoWeek
                    ? Dates.firstIsoMonday(year) + (get(Part.WEEK) - 1) * 7 + Math.floorMod(or(Part.WEEKDAY, 1) - 1, 7)
                    : Dates.MIN + get(Part.JULIAN);
            year = Dates.year(counted);
            month = Dates.month(counted);
            day = Dates.dayOfMonth(counted);
        }
        month = or(Part.MONTH, month);
        day = get(Part.WEEK_OF_MONTH) != 0 ? get(Part.WEEK_OF_MONTH) * 7 - 6 : or(Part.DAY, day);
        long dayOfYear = !byIsoWeeks && get(Part.WEEK) != 0 ? get(Part.WEEK) * 7 - 6 : get(Part.DAY_OF_YEAR);
        if (dayOfYear != 0 && (month <= 1 || day <= 1)) {
            if (year == 0 && get(Part.BEFORE_CHRIST) == 0) {
                throw invalid("cannot calculate day of year without year information");
            }
            long counted = (byIsoWeeks ? Dates.firstIsoMonday(year) : Dates.of(year, 1, 1)) + dayOfYear - 1;
            if (byIsoWeeks) {
                return counted;
            }
            if (Dates.year(counted) != year) {
                throw fieldOverflow(text);
            }
            month = month <= 1 ? Dates.month(counted) : month;
            day = day <= 1 ? Dates.dayOfMonth(counted) : day;
        }
        if (!Dates.isValid(year, month, day)) {
            throw fieldOverflow(text);
        }
        return Dates.of(year, (int) month, (int) day);
    }

    /** The astronomical year. A century counts only if the year has at most two digits. */
    private long year() {
        long sign = get(Part.BEFORE_CHRIST) == 0 ? 1 : -1;
        long century = sign * get(Part.CENTURY);
        long year = sign * get(Part.YEAR);
        if (century == 0 || (year != 0 && get(Part.YEAR_DIGITS) > 2)) {
            return year < 0 ? year + 1 : year;
        }
        if (year == 0) {
            return (century > 0 ? century - 1 : century) * 100 + 1;
        }
        long ofCentury = get(Part.YEAR) % 100 == 0 ? 100 : get(Part.YEAR) % 100;
        return century > 0 ? (century - 1) * 100 + ofCentury : (century + 1) * 100 - ofCentury + 1;
    }

    private long or(Part part, long otherwise) {
        return get(part) != 0 ? get(part) : otherwise;
    }

    private static boolean isWithin(long value, long limit) {
        return value >= 0 && value < limit;
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_DATETIME_FORMAT, message);
    }

    private static SqlException fieldOverflow(Bytes text) {
        return new SqlException(
                SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"" + text + "\"");
    }
}
