package io.frazil.core.form;

import io.frazil.core.value.Ascii;
import io.frazil.core.value.Dates;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The year, month and day of a date that is being read. A bare number is given its role by those that came before it:
 * month, day, year, unless a year of more than two digits comes first.
 */
final class DateFields {
    private static final long UNSET = Long.MIN_VALUE;
    private static final Pattern PARTS = Pattern.compile("\\d+|[a-z]+");

    private final DateTimeInput input;
    private long year = UNSET;
    private long month = UNSET;
    private long day = UNSET;
    private long dayOfYear = UNSET;
    private boolean shortYear;
    private boolean namedMonth;
    private boolean counted;

    DateFields(DateTimeInput input) {
        this.input = input;
    }

    /** The month from 1 to 12 that a lower-case word names, or else 0. */
    static int monthNamed(String word) {
        for (Month month : Month.values()) {
            if (names(word, month) || (month == Month.SEPTEMBER && word.equals("sept"))) {
                return month.getValue();
            }
        }
        return 0;
    }

    /** Whether a word is the name of a month or weekday, or its first three letters. */
    static boolean names(String word, Enum<?> monthOrDay) {
        String name = monthOrDay.name().toLowerCase(Locale.ROOT);
        return word.length() == 3 ? name.startsWith(word) : name.equals(word);
    }

    boolean isEmpty() {
        return year == UNSET && month == UNSET && day == UNSET;
    }

    boolean hasMonthAndDay() {
        return month != UNSET && day != UNSET;
    }

    boolean isComplete() {
        return year != UNSET && hasMonthAndDay();
    }

    /** Takes a whole date whose parts are joined by punctuation. */
    void addJoined(String token) {
        var parts = PARTS.matcher(token).results().map(part -> part.group()).toList();
        for (String part : parts) {
            if (!Ascii.isDigit(part.charAt(0))) {
                addMonthName(part);
            }
        }
        for (String part : parts) {
            if (Ascii.isDigit(part.charAt(0))) {
                addNumber(part);
            }
        }
        if (!isComplete()) {
            throw input.invalid();
        }
    }

    /** Takes a whole date of six or more digits, with the year first. */
    void addRunTogether(String digits) {
        if (!isEmpty()) {
            throw input.invalid();
        }
        int yearEnd = digits.length() - 4;
        setYear(digits.substring(0, yearEnd));
        month = input.number(digits.substring(yearEnd, yearEnd + 2));
        day = input.number(digits.substring(yearEnd + 2));
    }

    /** Takes a date that was given as a count of days. */
    void addCounted(long date) {
        if (!isEmpty()) {
            throw input.invalid();
        }
        year = Dates.year(date);
        month = Dates.month(date);
        day = Dates.dayOfMonth(date);
        counted = true;
    }

    void addMonthName(String word) {
        if (month != UNSET && !namedMonth && day == UNSET && month >= 1 && month <= 31) {
            day = month;
        } else if (month != UNSET) {
            throw input.invalid();
        }
        month = monthNamed(word);
        namedMonth = true;
        if (month == 0) {
            throw input.invalid();
        }
    }

    void addNumber(String digits) {
        long value = input.number(digits);
        boolean longNumber = digits.length() >= 3;
        if (value > Integer.MAX_VALUE) {
            throw input.fieldOverflow();
        } else if (isComplete()) {
            throw input.invalid();
        } else if (digits.length() == 3 && year != UNSET && month == UNSET && value >= 1 && value <= 366) {
            dayOfYear = value;
            month = 1;
            day = 1;
        } else if (hasMonthAndDay() || (longNumber && (isEmpty() || (year == UNSET && namedMonth)))) {
            setYear(digits);
        } else if (month == UNSET) {
            month = value;
        } else {
            day = value;
        }
    }

    /** The date, which is not yet checked against the range of any type. */
    long toDate(boolean beforeChrist) {
        boolean twoDigits = shortYear && !beforeChrist;
        if (year != UNSET && !counted && ((year == 0 && !twoDigits) || year > Integer.MAX_VALUE)) {
            throw input.fieldOverflow();
        }
        if ((month != UNSET && (month < 1 || month > 12)) || (day != UNSET && (day < 1 || day > 31))) {
            throw input.fieldOverflow().withHint("Dates are read as year-month-day or as month/day/year.");
        }
        if (!isComplete()) {
            throw input.invalid();
        }
        long fullYear = twoDigits ? year + (year < 70 ? 2000 : 1900) : beforeChrist && !counted ? 1 - year : year;
        if (!Dates.isValid(fullYear, month, day)) {
            throw input.fieldOverflow();
        }
        return Dates.of(fullYear, (int) month, (int) (dayOfYear == UNSET ? day : dayOfYear));
    }

    private void setYear(String digits) {
        year = input.number(digits);
        shortYear = digits.length() <= 2;
    }
}
