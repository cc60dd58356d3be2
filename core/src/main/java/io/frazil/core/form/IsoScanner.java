package io.frazil.core.form;

import io.frazil.core.value.Ascii;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;

/**
 * Reads the timestamps that programs write, {@code 2026-01-31[T12:00:00[.123][Z|+01[[:]00]]]}, without allocating. It
 * declines everything else, errors included, which is then left to {@link DateTimeParser}.
 */
final class IsoScanner {
    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_END = 19;
    private static final int MAX_FRACTION_DIGITS = 9;
    private static final int NO_OFFSET = Integer.MIN_VALUE;

    /** What a malformed pair of digits reads as: more than any field allows. */
    private static final int NOT_DIGITS = 10_000;

    private long date;
    private long time;
    private int offset;

    boolean scan(byte[] text, int start, int end) {
        if (end - start < DATE_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
            return false;
        }
        int year = pair(text, start) * 100 + pair(text, start + 2);
        int month = pair(text, start + 5);
        int day = pair(text, start + 8);
        if (year == 0 || year >= NOT_DIGITS || !Dates.isValid(year, month, day)) {
            return false;
        }
        date = Dates.of(year, month, day);
        time = 0;
        offset = NO_OFFSET;
        return end - start == DATE_LENGTH || (end - start >= SECONDS_END && scanTime(text, start + DATE_LENGTH, end));
    }

    long date() {
        return date;
    }

    long local() {
        return date * Timestamps.MICROS_PER_DAY + time;
    }

    long instant(ZoneConverter defaultZone) {
        return offset == NO_OFFSET ? defaultZone.toInstant(local()) : local() - offset * Timestamps.MICROS_PER_SECOND;
    }

    private boolean scanTime(byte[] text, int start, int end) {
        int hour = pair(text, start + 1);
        int minute = pair(text, start + 4);
        int second = pair(text, start + 7);
        boolean separated =
                (text[start] == 'T' || text[start] == ' ') && text[start + 3] == ':' && text[start + 6] == ':';
        if (!separated || hour > 23 || minute > 59 || second > 59) {
            return false;
        }
        time = (hour * 3600 + minute * 60 + second) * Timestamps.MICROS_PER_SECOND;
        int at = start + SECONDS_END - DATE_LENGTH;
        if (at < end && text[at] == '.') {
            int first = ++at;
            long fraction = 0;
            for (; at < end && at - first < MAX_FRACTION_DIGITS && Ascii.isDigit(text[at]); at++) {
                fraction = fraction * 10 + text[at] - '0';
            }
            int digits = at - first;
            time += digits <= Timestamps.MAX_PRECISION
                    ? fraction * Digits.powerOfTen(Timestamps.MAX_PRECISION - digits)
                    : DateTimeInput.micros((double) fraction / (double) Digits.powerOfTen(digits));
        }
        return at == end || scanOffset(text, at, end);
    }

    private boolean scanOffset(byte[] text, int start, int end) {
        int length = end - start;
        if (length == 1) {
            offset = 0;
            return text[start] == 'Z';
        }
        boolean shaped = length == 3 || length == 5 || (length == 6 && text[start + 3] == ':');
        if (!shaped || (text[start] != '+' && text[start] != '-')) {
            return false;
        }
        int hours = pair(text, start + 1);
        int minutes = length == 3 ? 0 : pair(text, end - 2);
        offset = (text[start] == '-' ? -60 : 60) * (hours * 60 + minutes);
        return hours <= DateTimeInput.MAX_OFFSET_HOURS && minutes <= 59;
    }

    private static int pair(byte[] text, int at) {
        int high = text[at] - '0';
        int low = text[at + 1] - '0';
        return (high | low | (9 - high) | (9 - low)) < 0 ? NOT_DIGITS : high * 10 + low;
    }
}
