package io.frazil.functions.format;

import static io.frazil.core.value.Timestamps.MICROS_PER_HOUR;
import static io.frazil.core.value.Timestamps.MICROS_PER_MINUTE;
import static io.frazil.core.value.Timestamps.MICROS_PER_SECOND;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import io.frazil.functions.format.DateTemplate.Field;
import io.frazil.functions.format.DateTemplate.Literal;
import io.frazil.functions.time.Extraction;
import io.frazil.functions.time.TemporalConstructors;
import java.util.List;

/** {@code to_char} of timestamps and intervals. */
public final class DatePrinter {
    private static final int NAME_WIDTH = 9;
    private static final int ROMAN_WIDTH = 4;
    private static final Bytes CLOCK_TEMPLATE = Bytes.ofUtf8("Dy Mon DD HH24:MI:SS.US YYYY TZ");

    private final LastParsed<DateTemplate> templates = new LastParsed<>(DateTemplate::compile);
    private final ZoneConverter zone;

    // The value being printed. An interval has no date, and its parts may be negative.
    private boolean isInterval;
    private boolean hasZone;
    private long instant;
    private long date = Long.MIN_VALUE;
    private int year;
    private int month;
    private int day;
    private long time;

    // Timestamps mostly come in order, and those in a range print as the last one did.
    private final Bytes lastTemplate = new Bytes();
    private final Bytes lastText = new Bytes();
    private long lastFrom;
    private long lastUntil;

    public DatePrinter(CallSite site) {
        zone = new ZoneConverter(site.zone());
    }

    @Scalar(
            value = "to_char(timestamp, text) -> text",
            doc = "A timestamp or interval as text, by a template such as YYYY-MM-DD HH24:MI:SS.")
    public void printTimestamp(long local, Bytes template, Cell out) {
        if (local >= lastFrom && local < lastUntil && template.contentEquals(lastTemplate)) {
            out.startBytes().append(lastText);
        } else if (!Timestamps.isFinite(local) || template.isEmpty()) {
            out.setNull();
        } else {
            printAnew(local, template, out);
        }
    }

    private void printAnew(long local, Bytes template, Cell out) {
        if (date != Timestamps.date(local)) {
            date = Timestamps.date(local);
            year = Dates.year(date);
            month = Dates.month(date);
            day = Dates.dayOfMonth(date);
        }
        time = Timestamps.time(local);
        print(template, out);
        long step = templates.get(template).step();
        if (step > 1) {
            lastTemplate.set(template);
            lastText.set(out.bytes());
            lastFrom = local - time % step;
            lastUntil = lastFrom + step;
        }
    }

    @Scalar(value = "to_char(timestamptz, text) -> text", volatility = Volatility.ZONE_DEPENDENT)
    public void printInstant(long value, Bytes template, Cell out) {
        hasZone = true;
        instant = value;
        printTimestamp(zone.toLocal(value), template, out);
    }

    @Scalar("to_char(interval, text) -> text")
    public void printInterval(Interval interval, Bytes template, Cell out) {
        isInterval = true;
        year = interval.months() / 12;
        month = interval.months() % 12;
        day = interval.days();
        time = interval.micros();
        print(template, out);
    }

    @Scalar(value = "timeofday() -> text", volatility = Volatility.VOLATILE, doc = "As clock_timestamp, in words.")
    public void printClock(Cell out) {
        printInstant(TemporalConstructors.clock(), CLOCK_TEMPLATE, out);
    }

    private void print(Bytes template, Cell result) {
        if (template.isEmpty()) {
            result.setNull();
            return;
        }
        Bytes out = result.startBytes();
        List<DateTemplate.Item> items = templates.get(template).items();
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i) instanceof Field field) {
                print(field, out);
            } else {
                Utf8.append(((Literal) items.get(i)).codePoint(), out);
            }
        }
    }

    private void print(Field field, Bytes out) {
        long hour = time / MICROS_PER_HOUR;
        long fraction = time % MICROS_PER_SECOND;
        switch (field.keyword()) {
            case ERA -> word(field, Dates.year(date()) > 0 ? "AD" : "BC", 0, out);
            case ERA_DOTTED -> word(field, Dates.year(date()) > 0 ? "A.D." : "B.C.", 0, out);
            case MERIDIEM -> word(field, hour % 24 < 12 ? "AM" : "PM", 0, out);
            case MERIDIEM_DOTTED -> word(field, hour % 24 < 12 ? "A.M." : "P.M.", 0, out);
            case DAY_NAME -> word(field, DateTemplate.DAYS.get(Dates.isoDayOfWeek(date()) - 1), NAME_WIDTH, out);
            case DAY_ABBREVIATION -> word(field, DateTemplate.SHORT_DAYS.get(Dates.isoDayOfWeek(date()) - 1), 0, out);
            case MONTH_NAME -> word(field, DateTemplate.MONTHS.get(Dates.month(date()) - 1), NAME_WIDTH, out);
            case MONTH_ABBREVIATION -> word(field, DateTemplate.SHORT_MONTHS.get(Dates.month(date()) - 1), 0, out);
            case ROMAN_MONTH -> romanMonth(field, out);
            case HOUR_12 -> number(field, hour % 12 == 0 ? 12 : hour % 12, hour < 0 && hour % 12 == 0 ? 3 : 2, out);
            case HOUR_24 -> number(field, hour, 2, out);
            case MINUTE -> number(field, time / MICROS_PER_MINUTE % 60, 2, out);
            case SECOND -> number(field, time / MICROS_PER_SECOND % 60, 2, out);
            case SECOND_OF_DAY -> number(field, time / MICROS_PER_SECOND, 1, out);
            case MILLISECOND -> fraction(field, fraction, 3, out);
            case MICROSECOND -> fraction(field, fraction, 6, out);
            case FRACTION -> fraction(field, fraction, field.digits(), out);
            case DAY_OF_MONTH -> number(field, day, day < 0 ? 1 : 2, out);
            case DAY_OF_YEAR -> number(field, dayOfYear(), dayOfYear() < 0 ? 2 : 3, out);
            case DAY_OF_WEEK -> number(field, Dates.isoDayOfWeek(date()) % 7 + 1L, 1, out);
            case WEEK_OF_MONTH -> number(field, (day - 1L) / 7 + 1, 1, out);
            case WEEK_OF_YEAR -> number(field, (dayOfYear() - 1) / 7 + 1, dayOfYear() <= -13 ? 1 : 2, out);
            case MONTH -> number(field, month, 2, out);
            case QUARTER -> quarter(field, out);
            case YEAR -> year(field, year, out);
            case YEAR_WITH_COMMA -> {
                Digits.append(shownYear(year) / 1000, out);
                fraction(field, shownYear(year) % 1000 * 1000, 3, out.appendByte(','));
            }
            case CENTURY -> number(field, isInterval ? year / 100 : Extraction.period(year, 100), 2, out);
            case ISO_DAY_OF_WEEK -> number(field, Dates.isoDayOfWeek(date()), 1, out);
            case ISO_DAY_OF_YEAR -> number(field, date() - Dates.firstIsoMonday(Dates.isoYear(date)) + 1, 3, out);
            case ISO_WEEK -> number(field, Dates.isoWeek(date()), 2, out);
            case ISO_YEAR -> year(field, Dates.isoYear(date()), out);
            case JULIAN -> number(field, date() - Dates.MIN, 1, out);
            case OFFSET, OFFSET_HOURS, OFFSET_MINUTES, ZONE -> zone(field, out);
            case FIXED_FORMAT -> {}
        }
    }

    private long date() {
        requireTimestamp();
        return date;
    }

    private void requireTimestamp() {
        if (isInterval) {
            throw new SqlException(
                            SqlState.INVALID_DATETIME_FORMAT, "invalid format specification for an interval value")
                    .withHint("An interval has no calendar date or time zone.");
        }
    }

    private long dayOfYear() {
        return isInterval ? (year * 12L + month) * Interval.DAYS_PER_MONTH + day : Dates.dayOfYear(date);
    }

    private long shownYear(int astronomical) {
        return isInterval || astronomical > 0 ? astronomical : 1L - astronomical;
    }

    private void year(Field field, int astronomical, Bytes out) {
        long shown = shownYear(astronomical);
        number(field, field.digits() == 4 ? shown : shown % Digits.powerOfTen(field.digits()), field.digits(), out);
    }

    private void quarter(Field field, Bytes out) {
        if (month != 0) {
            number(field, (month - 1) / 3 + 1L, 1, out);
        }
    }

    private void romanMonth(Field field, Bytes out) {
        if (month != 0 || year != 0) {
            int index = month > 0 ? month - 1 : month < 0 ? 12 + month : year > 0 ? 11 : 0;
            word(field, DateTemplate.ROMAN_MONTHS.get(index), ROMAN_WIDTH, out);
        }
    }

    private void zone(Field field, Bytes out) {
        requireTimestamp();
        int offset = hasZone ? zone.offsetAt(instant) : 0;
        int minutes = Math.abs(offset) / 60;
        if (field.keyword() == DateKeyword.ZONE) {
            word(field, hasZone ? ZoneAbbreviations.at(zone, instant) : "", 0, out);
        } else if (field.keyword() == DateKeyword.OFFSET_MINUTES) {
            Digits.appendPadded(minutes % 60, 2, out);
        } else {
            boolean whole = field.keyword() == DateKeyword.OFFSET;
            Digits.appendPadded(
                    minutes / 60, whole && field.unpadded() ? 1 : 2, out.appendByte(offset < 0 ? '-' : '+'));
            if (whole && offset % 3600 != 0) {
                Digits.appendPadded(minutes % 60, 2, out.appendByte(':'));
            }
        }
    }

    private static void word(Field field, String word, int width, Bytes out) {
        field.casing().append(word, out);
        for (int i = word.length(); i < width && !field.unpadded(); i++) {
            out.appendByte(' ');
        }
    }

    private static void number(Field field, long value, int width, Bytes out) {
        digits(field, value, field.unpadded() ? 1 : width, out);
    }

    private static void fraction(Field field, long micros, int digits, Bytes out) {
        long value = micros / Digits.powerOfTen(Timestamps.MAX_PRECISION - digits);
        digits(field, value, value < 0 ? digits - 1 : digits, out);
    }

    private static void digits(Field field, long value, int width, Bytes out) {
        Digits.appendPadded(value, width, out);
        if (field.ordinal() != null) {
            int last = (int) Math.abs(value % 100);
            field.ordinal().append(Numerals.ordinalSuffix(last / 10, last % 10), out);
        }
    }
}
