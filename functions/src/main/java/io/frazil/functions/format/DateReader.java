package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.functions.CallSite;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import io.frazil.functions.format.DateParts.Part;
import io.frazil.functions.format.DateTemplate.Field;
import io.frazil.functions.format.DateTemplate.Item;
import io.frazil.functions.format.DateTemplate.Literal;
import java.util.List;

/**
 * {@code to_date} and {@code to_timestamp} of text. Unless the template has FX, white space around fields is ignored and
 * any separator matches any other, or none.
 */
public final class DateReader {
    private static final List<String> ERAS = List.of("AD", "BC");
    private static final List<String> DOTTED_ERAS = List.of("A.D.", "B.C.");
    private static final List<String> MERIDIEMS = List.of("AM", "PM");
    private static final List<String> DOTTED_MERIDIEMS = List.of("A.M.", "P.M.");

    private final LastParsed<DateTemplate> templates = new LastParsed<>(DateTemplate::compile);
    private final DateParts parts = new DateParts();
    private final TextCursor in = new TextCursor();
    private final ZoneConverter zone;
    private boolean fixed;

    /** How many more characters have been skipped since the last field than the template has had. */
    private int skipped;

    /** Whether the current number is followed by another, so that only its width ends it. */
    private boolean abutting;

    /** The characters that the last number took. */
    private int taken;

    public DateReader(CallSite site) {
        zone = new ZoneConverter(site.zone());
    }

    @Scalar(value = "to_date(text, text) -> date", doc = "Reads a date by a template such as DD/MM/YYYY.")
    public long toDate(Bytes text, Bytes template) {
        return read(text, template).toDate(text);
    }

    @Scalar(
            value = "to_timestamp(text, text) -> timestamptz",
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "Reads a timestamp by a template such as YYYY-MM-DD HH24:MI:SS.")
    public long toTimestamp(Bytes text, Bytes template) {
        return read(text, template).toInstant(text, zone);
    }

    private DateParts read(Bytes text, Bytes template) {
        List<Item> items = templates.get(template).items();
        in.reset(text);
        parts.clear();
        fixed = false;
        skipped = 0;
        for (int i = 0; i < items.size() && !in.atEnd(); i++) {
            if (items.get(i) instanceof Field field) {
                fixed |= field.keyword() == DateKeyword.FIXED_FORMAT;
                skipSpaces();
                abutting = field.ordinal() == null
                        && !field.unpadded()
                        && i + 1 < items.size()
                        && isDigits(items.get(i + 1));
                parts.noteConvention(field.keyword());
                readField(field);
                if (field.ordinal() != null && field.keyword().isNumber()) {
                    in.skipCharacter();
                    in.skipCharacter();
                }
                skipped = 0;
                skipSpaces();
            } else {
                if (i == 0) {
                    skipSpaces();
                }
                readLiteral((Literal) items.get(i));
            }
        }
        return parts;
    }

    private void skipSpaces() {
        skipped += fixed ? 0 : in.skipSpaces();
    }

    private void readLiteral(Literal literal) {
        if (fixed) {
            in.skipCharacter();
        } else if (!literal.quoted() && isSeparator(literal.codePoint())) {
            if (isSeparator(in.peek())) {
                in.skipCharacter();
            } else {
                skipped--;
            }
        } else if (skipped > 0) {
            skipped--;
        } else {
            in.skipCharacter();
        }
    }

    private void readField(Field field) {
        switch (field.keyword()) {
            case ERA -> parts.set(Part.BEFORE_CHRIST, word(field, ERAS), field);
            case ERA_DOTTED -> parts.set(Part.BEFORE_CHRIST, word(field, DOTTED_ERAS), field);
            case MERIDIEM, MERIDIEM_DOTTED -> {
                List<String> words = field.keyword() == DateKeyword.MERIDIEM ? MERIDIEMS : DOTTED_MERIDIEMS;
                parts.set(Part.AFTERNOON, word(field, words), field);
                parts.replace(Part.TWELVE_HOURS, 1);
            }
            case DAY_NAME -> parts.set(Part.WEEKDAY, word(field, DateTemplate.DAYS) + 1, field);
            case DAY_ABBREVIATION -> parts.set(Part.WEEKDAY, word(field, DateTemplate.SHORT_DAYS) + 1, field);
            case MONTH_NAME -> parts.set(Part.MONTH, word(field, DateTemplate.MONTHS) + 1, field);
            case MONTH_ABBREVIATION -> parts.set(Part.MONTH, word(field, DateTemplate.SHORT_MONTHS) + 1, field);
            case ROMAN_MONTH -> parts.set(Part.MONTH, word(field, DateTemplate.ROMAN_MONTHS) + 1, field);
            case HOUR_12 -> {
                read(Part.HOUR, field, 2);
                parts.replace(Part.TWELVE_HOURS, 1);
            }
            case HOUR_24 -> read(Part.HOUR, field, 2);
            case MINUTE -> read(Part.MINUTE, field, 2);
            case SECOND -> read(Part.SECOND, field, 2);
            case SECOND_OF_DAY -> read(Part.SECOND_OF_DAY, field, 4);
            case MILLISECOND -> readFraction(Part.MILLISECOND, field, 3, 3);
            case MICROSECOND -> readFraction(Part.MICROSECOND, field, 6, Timestamps.MAX_PRECISION);
            case FRACTION -> {
                readFraction(Part.MICROSECOND, field, field.digits(), Timestamps.MAX_PRECISION);
                parts.replace(Part.PRECISION, field.digits());
            }
            case DAY_OF_MONTH -> read(Part.DAY, field, 2);
            case DAY_OF_YEAR, ISO_DAY_OF_YEAR -> read(Part.DAY_OF_YEAR, field, 3);
            case ISO_DAY_OF_WEEK -> read(Part.WEEKDAY, field, 1);
            case DAY_OF_WEEK, QUARTER -> number(field, 1);
            case WEEK_OF_MONTH -> read(Part.WEEK_OF_MONTH, field, 1);
            case WEEK_OF_YEAR, ISO_WEEK -> read(Part.WEEK, field, 2);
            case MONTH -> read(Part.MONTH, field, 2);
            case YEAR, ISO_YEAR -> readYear(field);
            case YEAR_WITH_COMMA -> readYearWithComma(field);
            case CENTURY -> read(Part.CENTURY, field, 2);
            case JULIAN -> read(Part.JULIAN, field, 1);
            case OFFSET_HOURS -> readOffsetHours(field);
            case OFFSET_MINUTES -> {
                parts.replace(Part.OFFSET_SIGN, parts.get(Part.OFFSET_SIGN) < 0 ? -1 : 1);
                read(Part.OFFSET_MINUTES, field, 2);
            }
            case OFFSET, ZONE ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "formatting field \"" + field.spelling() + "\" is only supported in to_char");
            case FIXED_FORMAT -> {}
        }
    }

    private void read(Part part, Field field, int width) {
        parts.set(part, number(field, width), field);
    }

    private void readFraction(Part part, Field field, int width, int places) {
        long value = number(field, width);
        parts.set(part, value * Digits.powerOfTen(Math.max(0, places - taken)), field);
    }

    /** A year of fewer than four digits, where the template allows that, is the one nearest to 2020. */
    private void readYear(Field field) {
        long year = number(field, field.digits());
        if (field.digits() < 4 && taken < 4 && year < 1000) {
            year += year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000;
        }
        parts.set(Part.YEAR, year, field);
        parts.replace(Part.YEAR_DIGITS, field.digits());
    }

    private void readYearWithComma(Field field) {
        long thousands = in.integer(Integer.MAX_VALUE);
        long rest = thousands != TextCursor.NO_INTEGER && in.take(',') ? in.integer(3) : TextCursor.NO_INTEGER;
        if (rest == TextCursor.NO_INTEGER) {
            throw new SqlException(SqlState.INVALID_DATETIME_FORMAT, "invalid input string for \"Y,YYY\"");
        }
        parts.set(Part.YEAR, thousands * 1000 + rest, field);
        parts.replace(Part.YEAR_DIGITS, 4);
    }

    /** The minus sign may have been taken for a separator. */
    private void readOffsetHours(Field field) {
        boolean negative = in.take('-') || (!in.take('+') && !in.take(' ') && skipped > 0 && in.previous() == '-');
        parts.replace(Part.OFFSET_SIGN, negative ? -1 : 1);
        read(Part.OFFSET_HOURS, field, 2);
    }

    private long number(Field field, int width) {
        int start = in.position();
        in.skipSpaces();
        int first = in.position();
        if (abutting && in.remaining() < width) {
            throw new SqlException(
                            SqlState.INVALID_DATETIME_FORMAT,
                            "source string too short for \"" + field.spelling() + "\" formatting field")
                    .withDetail("Field requires " + width + " characters, but only " + in.remaining() + " remain.");
        }
        long value = in.integer(abutting ? width : Integer.MAX_VALUE);
        if (value == TextCursor.NO_INTEGER || (abutting && in.position() - first < width)) {
            throw invalidValue(in.excerpt(first, width), field)
                    .withDetail(value == TextCursor.NO_INTEGER ? "Value must be an integer." : null);
        }
        if (value != (int) value) {
            throw new SqlException(
                    SqlState.DATETIME_FIELD_OVERFLOW,
                    "value for \"" + field.spelling() + "\" in source string is out of range");
        }
        taken = in.position() - start;
        return value;
    }

    private int word(Field field, List<String> words) {
        int index = in.longestOf(words);
        if (index < 0) {
            throw invalidValue(in.excerpt(in.position(), in.remaining()).split("\\s", 2)[0], field);
        }
        return index;
    }

    private static SqlException invalidValue(String value, Field field) {
        return new SqlException(
                SqlState.INVALID_DATETIME_FORMAT, "invalid value \"" + value + "\" for \"" + field.spelling() + "\"");
    }

    private static boolean isDigits(Item item) {
        return item instanceof Field field ? field.keyword().isNumber() : Ascii.isDigit(((Literal) item).codePoint());
    }

    private static boolean isSeparator(int character) {
        return Ascii.isSpace(character)
                || (character > ' ' && character < 0x7f && !Ascii.isDigit(character) && !Ascii.isLetter(character));
    }
}
