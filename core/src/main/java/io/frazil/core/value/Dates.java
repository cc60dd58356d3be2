package io.frazil.core.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.Month;
import java.time.Year;

/**
 * Dates as days since 1970-01-01, in the Gregorian calendar extended backwards. They run from 4714-11-24 BC to
 * 5874897-12-31. Years are astronomical: year 0 is 1 BC.
 */
public final class Dates {
    public static final long NEGATIVE_INFINITY = Long.MIN_VALUE;
    public static final long POSITIVE_INFINITY = Long.MAX_VALUE;

    /** The first date, which is also day 0 of the Julian day count. */
    public static final long MIN = -2_440_588;

    public static final long MAX = 2_145_042_905;

    /** 2000-01-01, from which PostgreSQL's binary forms count. */
    public static final long POSTGRES_EPOCH = 10_957;

    /** The calendar repeats every 400 years. */
    private static final int DAYS_PER_ERA = 146_097;

    /** The arithmetic counts years from March, which puts the leap day last. */
    private static final int DAYS_SINCE_MARCH_OF_YEAR_ZERO = 719_468;

    private Dates() {}

    public static boolean isFinite(long date) {
        return date != NEGATIVE_INFINITY && date != POSITIVE_INFINITY;
    }

    public static boolean isInRange(long date) {
        return date >= MIN && date <= MAX;
    }

    /** Returns a finite date, or refuses one that is out of range. */
    public static long check(long date) {
        if (!isInRange(date)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range");
        }
        return date;
    }

    /** The date of a month from 1 to 12 and a day, which may run past either end of the month. */
    public static long of(long year, int month, int day) {
        long marchYear = month <= 2 ? year - 1 : year;
        long era = Math.floorDiv(marchYear, 400);
        int yearOfEra = (int) (marchYear - era * 400);
        int daysBeforeMonth = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5;
        int dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + daysBeforeMonth;
        return era * DAYS_PER_ERA + dayOfEra + day - 1 - DAYS_SINCE_MARCH_OF_YEAR_ZERO;
    }

    public static boolean isValid(long year, long month, long day) {
        return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, (int) month));
    }

    public static int daysInMonth(long year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    public static int year(long date) {
        return (int) (civil(date) >> 16);
    }

    public static int month(long date) {
        return (int) (civil(date) >> 8) & 0xff;
    }

    public static int dayOfMonth(long date) {
        return (int) civil(date) & 0xff;
    }

    public static int dayOfYear(long date) {
        return (int) (date - of(year(date), 1, 0));
    }

    /** From 1 for Monday to 7 for Sunday. */
    public static int isoDayOfWeek(long date) {
        return Math.floorMod(date + 3, 7) + 1;
    }

    /** The year to which the date's ISO week belongs, which is that of its Thursday. */
    public static int isoYear(long date) {
        return year(date + 4 - isoDayOfWeek(date));
    }

    public static int isoWeek(long date) {
        return (int) ((date - firstIsoMonday(isoYear(date))) / 7) + 1;
    }

    /** The Monday that begins week 1 of an ISO year. */
    public static long firstIsoMonday(long isoYear) {
        long fourthOfJanuary = of(isoYear, 1, 4);
        return fourthOfJanuary + 1 - isoDayOfWeek(fourthOfJanuary);
    }

    /** Moves by months, to the last day of the month if it has no such day. The result is not checked. */
    public static long addMonths(long date, long months) {
        long total = year(date) * 12L + month(date) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return of(year, month, Math.min(dayOfMonth(date), daysInMonth(year, month)));
    }

    /** The year, month and day, with a byte for each of the last two. */
    private static long civil(long date) {
        long days = date + DAYS_SINCE_MARCH_OF_YEAR_ZERO;
        long era = Math.floorDiv(days, DAYS_PER_ERA);
        int dayOfEra = (int) (days - era * DAYS_PER_ERA);
        int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146096) / 365;
        int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
        int marchMonth = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * marchMonth + 2) / 5 + 1;
        int month = marchMonth < 10 ? marchMonth + 3 : marchMonth - 9;
        long year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0);
        return (year << 16) | ((long) month << 8) | day;
    }
}
