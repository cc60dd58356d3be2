package io.frazil.kafka.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a date or timestamp from text, or from a count since 1970. It refuses what SQL would accept only by convention,
 * such as {@code 01/02/03}, and what depends on when it is read, such as {@code today}.
 */
public final class TimeParser {
    /** A year first; a month by name, with four digits that are neither a fraction nor an offset; or an infinity. */
    private static final Pattern UNAMBIGUOUS =
            Pattern.compile("(?is)(\\d{4}|\\d{8})(\\D.*)?|\\d{5,7}-\\d\\d-\\d\\d(\\D.*)?"
                    + "|(?=.*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))(?=.*(?<![\\d.])(?<![\\d ][+-])\\d{4}\\b).*"
                    + "|-?infinity");

    /** What Java, Go and log libraries write and SQL does not read: a decimal comma, or a zone's name after its offset. */
    private static final Pattern DECORATED = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d[T ][\\d:]{5,8}(?:[.,]\\d{1,9})?)"
            + "(?:( ?(?:Z|[+-][\\d:]{2,8}))(?:\\[[\\w/+:-]+]| [A-Z]{3,5})?)?");

    private static final int YEAR_DIGITS = 4;
    private static final int COMPACT_DATE_DIGITS = 8;
    private static final int MAX_DAY_COUNT_DIGITS = 5;
    private static final int MAX_MICROS_DIGITS = 19;

    private final SqlType type;
    private final TextForm form;
    private final EpochUnit unit;
    private final Decimal count = new Decimal();
    private final Decimal factor = new Decimal();

    public TimeParser(SqlType type, EpochUnit unit) {
        this.type = type;
        this.unit = unit;
        form = TextForm.of(type, ZoneOffset.UTC);
    }

    /** Reads the text of a string or, if {@code isNumber}, of a value that the record has as a number. */
    public void parse(byte[] text, int offset, int length, boolean isNumber, Cell out) {
        if (!isNumber && isBareAndYearFirst(text, offset, length)) {
            parseText(text, offset, length, out);
        } else {
            parseAny(text, offset, length, isNumber, out);
        }
    }

    private static boolean isBareAndYearFirst(byte[] text, int at, int length) {
        return length > YEAR_DIGITS
                && text[at + YEAR_DIGITS] == '-'
                && Ascii.isDigit(text[at])
                && Ascii.isDigit(text[at + 1])
                && Ascii.isDigit(text[at + 2])
                && Ascii.isDigit(text[at + 3])
                && text[at + length - 1] > ' ';
    }

    private void parseAny(byte[] text, int offset, int length, boolean isNumber, Cell out) {
        int start = Ascii.skipSpaces(text, offset, offset + length);
        int end = Ascii.trimSpaces(text, start, offset + length);
        int digits = Ascii.skipDigits(text, start, end) - start;
        boolean isCompactDate = digits == COMPACT_DATE_DIGITS
                && digits == end - start
                && (type.kind() == TypeKind.DATE || (!isNumber && unit == EpochUnit.GUESS));
        if (!isCompactDate && (isNumber || isPlainNumber(text, start, end))) {
            out.setLong(fromCount(count.parse(text, start, end - start), isNumber));
        } else if (digits == YEAR_DIGITS
                || UNAMBIGUOUS.matcher(Utf8.decode(text, start, end - start)).matches()) {
            parseText(text, start, end - start, out);
        } else {
            throw new SqlException(
                    SqlState.INVALID_DATETIME_FORMAT, "a time such as 2026-01-31T12:00:00Z, year first, is expected");
        }
    }

    private void parseText(byte[] text, int start, int length, Cell out) {
        try {
            form.parse(text, start, length, out);
        } catch (SqlException notSql) {
            Matcher parts = DECORATED.matcher(Utf8.decode(text, start, length));
            if (!parts.matches()) {
                throw notSql;
            }
            byte[] plain = (parts.group(1).replace(',', '.') + Objects.toString(parts.group(2), "")).getBytes(UTF_8);
            form.parse(plain, 0, plain.length, out);
        }
    }

    private long fromCount(Decimal number, boolean isNumber) {
        boolean isDate = type.kind() == TypeKind.DATE;
        if (isDate && isNumber && number.scale() == 0 && number.integerDigits() <= MAX_DAY_COUNT_DIGITS) {
            return Dates.check(number.toLong());
        }
        if (!isDate && isInfinity(number)) {
            return number.signum() > 0 ? Timestamps.POSITIVE_INFINITY : Timestamps.NEGATIVE_INFINITY;
        }
        if (number.multiply(unit.microsPerUnit(number, factor)).integerDigits() >= MAX_MICROS_DIGITS) {
            throw Timestamps.outOfRange();
        }
        long micros = Timestamps.check(number.toLong());
        return isDate ? Timestamps.date(micros) : Timestamps.round(micros, type.precision());
    }

    /** Debezium's count for an infinite timestamp would pass for nanoseconds in 2262. */
    private boolean isInfinity(Decimal number) {
        long infinity = number.signum() > 0 ? LogicalType.INFINITY : LogicalType.NEGATIVE_INFINITY;
        return number.integerDigits() == MAX_MICROS_DIGITS && number.compare(factor.set(infinity)) == 0;
    }

    private static boolean isPlainNumber(byte[] text, int start, int end) {
        int first = start < end && text[start] == '-' ? start + 1 : start;
        int point = Ascii.skipDigits(text, first, end);
        return point > first && (point == end || (text[point] == '.' && Ascii.skipDigits(text, point + 1, end) == end));
    }
}
