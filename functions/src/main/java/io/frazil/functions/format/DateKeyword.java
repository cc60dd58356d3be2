package io.frazil.functions.format;

import io.frazil.core.value.Timestamps;

/** The keywords of date and time templates, each with its spellings. Of two that begin alike, the longer comes first. */
enum DateKeyword {
    ERA_DOTTED(Use.WORD, "A.D. B.C."),
    MERIDIEM_DOTTED(Use.WORD, "A.M. P.M."),
    ERA(Use.WORD, "AD BC"),
    MERIDIEM(Use.WORD, "AM PM"),
    CENTURY(Use.NUMBER, "CC"),
    DAY_NAME(Use.NAME, "DAY"),
    DAY_OF_YEAR(Use.CALENDAR_NUMBER, "DDD"),
    DAY_OF_MONTH(Use.CALENDAR_NUMBER, "DD"),
    DAY_ABBREVIATION(Use.NAME, "DY"),
    DAY_OF_WEEK(Use.CALENDAR_NUMBER, "D"),
    FRACTION(Use.NUMBER, "FF1 FF2 FF3 FF4 FF5 FF6"),
    FIXED_FORMAT(Use.WORD, "FX"),
    HOUR_24(Use.NUMBER, "HH24"),
    HOUR_12(Use.NUMBER, "HH12 HH"),
    ISO_DAY_OF_YEAR(Use.ISO_NUMBER, "IDDD"),
    ISO_DAY_OF_WEEK(Use.ISO_NUMBER, "ID"),
    ISO_WEEK(Use.ISO_NUMBER, "IW"),
    ISO_YEAR(Use.ISO_NUMBER, "IYYY IYY IY I"),
    JULIAN(Use.NUMBER, "J"),
    MINUTE(Use.NUMBER, "MI"),
    MONTH(Use.CALENDAR_NUMBER, "MM"),
    MONTH_NAME(Use.CALENDAR_NAME, "MONTH"),
    MONTH_ABBREVIATION(Use.CALENDAR_NAME, "MON"),
    MILLISECOND(Use.NUMBER, "MS"),
    OFFSET(Use.WORD, "OF"),
    QUARTER(Use.NUMBER, "Q"),
    ROMAN_MONTH(Use.CALENDAR_WORD, "RM"),
    SECOND_OF_DAY(Use.NUMBER, "SSSSS SSSS"),
    SECOND(Use.NUMBER, "SS"),
    OFFSET_HOURS(Use.WORD, "TZH"),
    OFFSET_MINUTES(Use.NUMBER, "TZM"),
    ZONE(Use.WORD, "TZ"),
    MICROSECOND(Use.NUMBER, "US"),
    WEEK_OF_YEAR(Use.CALENDAR_NUMBER, "WW"),
    WEEK_OF_MONTH(Use.CALENDAR_NUMBER, "W"),
    YEAR_WITH_COMMA(Use.CALENDAR_NUMBER, "Y,YYY"),
    YEAR(Use.CALENDAR_NUMBER, "YYYY YYY YY Y");

    /** Whether a keyword stands for digits, and whether it belongs to months and days or to ISO weeks. */
    enum Use {
        WORD,
        NAME,
        NUMBER,
        CALENDAR_WORD,
        CALENDAR_NAME,
        CALENDAR_NUMBER,
        ISO_NUMBER
    }

    private final Use use;
    private final String spellings;

    DateKeyword(Use use, String spellings) {
        this.use = use;
        this.spellings = spellings;
    }

    String[] spellings() {
        return spellings.split(" ", -1);
    }

    /** Whether it is the name of a day or month, which alone may be capitalized. */
    boolean isName() {
        return use == Use.NAME || use == Use.CALENDAR_NAME;
    }

    boolean isNumber() {
        return use == Use.NUMBER || use == Use.CALENDAR_NUMBER || use == Use.ISO_NUMBER;
    }

    /** The stretch of a timestamp, in microseconds from midnight on, within which it prints the same. */
    long step() {
        return switch (this) {
            case FRACTION, MILLISECOND, MICROSECOND, OFFSET, OFFSET_HOURS, OFFSET_MINUTES, ZONE -> 1;
            case SECOND, SECOND_OF_DAY -> Timestamps.MICROS_PER_SECOND;
            case MINUTE -> Timestamps.MICROS_PER_MINUTE;
            case HOUR_12, HOUR_24, MERIDIEM, MERIDIEM_DOTTED -> Timestamps.MICROS_PER_HOUR;
            default -> Timestamps.MICROS_PER_DAY;
        };
    }

    boolean isOfMonths() {
        return use == Use.CALENDAR_WORD || use == Use.CALENDAR_NAME || use == Use.CALENDAR_NUMBER;
    }

    boolean isOfIsoWeeks() {
        return use == Use.ISO_NUMBER;
    }
}
