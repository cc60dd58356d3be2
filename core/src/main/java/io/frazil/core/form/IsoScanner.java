package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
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

    /** The bytes of {@code 00:00:00}. */
    private static final long MIDNIGHT = 0x30303a30303a3030L;
    /** Added to a time less {@link #MIDNIGHT}, it sets the high bit of any byte that is out of place. */
    private static final long HEADROOM = 0x76767f76767f7676L;

    private static final long HIGH_BITS = 0x8080808080808080L;

    /** The text of {@link #date}, which the next value usually has too: its first and its last eight bytes. */
    private long dateHead;

    private long dateTail;
    private boolean hasDate;
    private long date;
    private long time;
    private int fractionDigits;
    private int offset;

    boolean scan(byte[] text, int start, int end) {
        if (end - start < DATE_LENGTH) {
            return false;
        }
        long head = Bytes.longAt(text, start);
        long tail = Bytes.longAt(text, start + DATE_LENGTH - Long.BYTES);
        if (!hasDate || head != dateHead || tail != dateTail) {
            dateHead = head;
            dateTail = tail;
            hasDate = scanDate(text, start);
        }
        time = 0;
        fractionDigits = 0;
        offset = NO_OFFSET;
        return hasDate
                && (end - start == DATE_LENGTH
                        || (end - start >= SECONDS_END && scanTime(text, start + DATE_LENGTH, end)));
    }

    /** How many digits the seconds have after their point. */
    int fractionDigits() {
        return fractionDigits;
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

    private boolean scanDate(byte[] text, int start) {
        int year = pair(text, start) * 100 + pair(text, start + 2);
        int month = pair(text, start + 5);
        int day = pair(text, start + 8);
        boolean separated = text[start + 4] == '-' && text[start + 7] == '-';
        if (!separated || year == 0 || year >= NOT_DIGITS || !Dates.isValid(year, month, day)) {
            return false;
        }
        date = Dates.of(year, month, day);
        return true;
    }

    private boolean scanTime(byte[] text, int start, int end) {
        long digits = Bytes.longAt(text, start + 1) ^ MIDNIGHT;
        long pairs = (digits >>> Byte.SIZE) * 10 + digits;
        int hour = (int) (pairs >>> 48) & 0xff;
        int minute = (int) (pairs >>> 24) & 0xff;
        int second = (int) pairs & 0xff;
        boolean shaped =
                (text[start] == 'T' || text[start] == ' ') && ((digits | (digits + HEADROOM)) & HIGH_BITS) == 0;
        if (!shaped || hour > 23 || minute > 59 || second > 59) {
            return false;
        }
        time = (hour * 3600 + minute * 60 + second) * Timestamps.MICROS_PER_SECOND;
        int at = start + SECONDS_END - DATE_LENGTH;
        if (at < end && text[at] == '.') {
            at = scanFraction(text, at + 1, end);
        }
        return at == end || scanOffset(text, at, end);
    }

    /** Returns where it ends. */
    private int scanFraction(byte[] text, int start, int end) {
        int at = start;
        long fraction = 0;
        for (; at < end && at - start < MAX_FRACTION_DIGITS && Ascii.isDigit(text[at]); at++) {
            fraction = fraction * 10 + text[at] - '0';
        }
        fractionDigits = at - start;
        time += fractionDigits <= Timestamps.MAX_PRECISION
                ? fraction * Digits.powerOfTen(Timestamps.MAX_PRECISION - fractionDigits)
                : DateTimeInput.micros((double) fraction / (double) Digits.powerOfTen(fractionDigits));
        return at;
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
