package io.frazil.core.form;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.DateTimeInput.Shape;
import io.frazil.core.form.DateTimeInput.Token;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.core.value.Zones;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one date, time or timestamp in any of the spellings of PostgreSQL's appendix on date and time input. */
final class DateTimeParser {
    private static final Pattern OFFSET = Pattern.compile("[+-](\\d+)(?::(\\d*)(?::(\\d*))?)?");
    private static final Set<String> KEYWORDS = Set.of("t", "j", "jd", "julian", "am", "pm", "ad", "bc", "at", "on");
    private static final Set<String> WEEKDAY_FORMS = Set.of("tues", "weds", "thur", "thurs");
    private static final long NOON = 12 * Timestamps.MICROS_PER_HOUR;

    /** What may be given only once. */
    private enum Part {
        TIME,
        ZONE,
        WEEKDAY,
        ERA,
        HALF_OF_DAY,
        SPECIAL
    }

    private final DateTimeInput input;
    private final boolean timeOnly;
    private final DateFields date;
    private final Set<Part> given = new HashSet<>();
    private long time;
    private @Nullable ZoneId zone;
    private boolean beforeChrist;
    private boolean afternoon;
    private long special;

    private DateTimeParser(DateTimeInput input, boolean timeOnly) {
        this.input = input;
        this.timeOnly = timeOnly;
        this.date = new DateFields(input);
    }

    /** The word of a value of a temporal kind other than interval. */
    static long parse(String text, TypeKind kind, ZoneConverter defaultZone) {
        String typeName = kind == TypeKind.TIMESTAMPTZ ? kind.displayName() : kind.catalogName();
        DateTimeParser parser = new DateTimeParser(new DateTimeInput(text, typeName), kind == TypeKind.TIME);
        parser.read(parser.input.tokens(DateTimeParser::isKeyword));
        if (kind == TypeKind.TIME) {
            return parser.toTime();
        }
        if (parser.given.contains(Part.SPECIAL)) {
            return parser.special;
        }
        return kind == TypeKind.DATE ? parser.toDate() : parser.toTimestamp(kind, defaultZone);
    }

    private static boolean isKeyword(String word) {
        return KEYWORDS.contains(word) || DateFields.monthNamed(word) > 0 || isWeekday(word);
    }

    private static boolean isWeekday(String word) {
        return WEEKDAY_FORMS.contains(word)
                || Arrays.stream(DayOfWeek.values()).anyMatch(day -> DateFields.names(word, day));
    }

    private void read(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            String text = tokens.get(i).text();
            boolean last = i + 1 == tokens.size();
            if (!last && text.equals("t")) {
                readMarkedTime(tokens.get(++i));
            } else if (!last && (text.equals("j") || text.equals("jd") || text.equals("julian"))) {
                readJulian(tokens.get(++i));
            } else {
                switch (tokens.get(i).shape()) {
                    case TIME -> setTime(input.clock(text, false));
                    case DATE -> readJoined(text, timeOnly ? i == 0 && startsWithDate(tokens) : !date.hasMonthAndDay());
                    case NUMBER -> readNumber(text);
                    case SIGNED -> readOffset(text);
                    case WORD -> readWord(text);
                }
            }
        }
        if (given.contains(Part.HALF_OF_DAY)) {
            if (time >= NOON + Timestamps.MICROS_PER_HOUR) {
                throw input.fieldOverflow();
            }
            time = time % NOON + (afternoon ? NOON : 0);
        }
    }

    private static boolean startsWithDate(List<Token> tokens) {
        return tokens.size() > 1
                && (tokens.get(1).shape() == Shape.TIME
                        || tokens.get(tokens.size() - 1).shape() == Shape.DATE);
    }

    private void readMarkedTime(Token token) {
        require(timeOnly || date.isComplete());
        switch (token.shape()) {
            case TIME -> setTime(input.clock(token.text(), false));
            case NUMBER -> readRunTogetherTime(token.text());
            case DATE -> readJoined(token.text(), false);
            case SIGNED, WORD -> throw input.invalid();
        }
    }

    private void readJulian(Token token) {
        require(token.shape() == Shape.NUMBER);
        int point = pointOf(token.text());
        long count = input.number(token.text().substring(0, point));
        if (count > Integer.MAX_VALUE) {
            throw input.fieldOverflow();
        }
        date.addCounted(Dates.MIN + count);
        if (point < token.text().length()) {
            setTime((long) (DateTimeInput.fraction(token.text().substring(point)) * Timestamps.MICROS_PER_DAY));
        }
    }

    /** Reads a date or else a zone's name or a time such as {@code 040506-08}. */
    private void readJoined(String text, boolean isDate) {
        if (isDate) {
            date.addJoined(text);
        } else if (Ascii.isDigit(text.charAt(0))) {
            int sign = text.indexOf('-');
            require(sign > 0 && Ascii.isDigit(text.charAt(text.length() - 1)) && !given.contains(Part.TIME));
            readOffset(text.substring(sign));
            readRunTogetherTime(text.substring(0, sign));
        } else {
            setZone(Zones.named(text).orElseThrow(() -> Zones.notRecognized(text)));
        }
    }

    private void readNumber(String text) {
        boolean hasPoint = pointOf(text) < text.length();
        if (timeOnly || date.isComplete()) {
            readRunTogetherTime(text);
        } else if (hasPoint && date.isEmpty()) {
            date.addJoined(text);
        } else if (hasPoint) {
            readRunTogetherTime(text);
        } else if (text.length() >= 6 && (date.isEmpty() || !given.contains(Part.TIME))) {
            date.addRunTogether(text);
        } else {
            date.addNumber(text);
        }
    }

    private void readRunTogetherTime(String text) {
        int point = pointOf(text);
        require(point == 4 || point == 6);
        String seconds = point == 6 ? text.substring(4) : "00" + text.substring(4);
        setTime(input.clock(text.substring(0, 2) + ":" + text.substring(2, 4) + ":" + seconds, false));
    }

    private void readOffset(String text) {
        Matcher parts = OFFSET.matcher(text);
        require(parts.lookingAt());
        long hours = parts.group(1).length() > 9 ? Integer.MAX_VALUE : input.number(parts.group(1));
        long minutes = parts.group(2) == null ? 0 : input.number(parts.group(2));
        long seconds = parts.group(3) == null ? 0 : input.number(parts.group(3));
        if (parts.end(1) == text.length() && text.length() > 3) {
            minutes = hours % 100;
            hours /= 100;
        }
        if (hours > DateTimeInput.MAX_OFFSET_HOURS || minutes > 59 || seconds > 59) {
            throw input.error(SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
        }
        require(parts.end() == text.length());
        int total = (int) (hours * 3600 + minutes * 60 + seconds);
        setZone(ZoneOffset.ofTotalSeconds(text.charAt(0) == '-' ? -total : total));
    }

    private void readWord(String word) {
        switch (word) {
            case "at", "on" -> {}
            case "am", "pm" -> {
                give(Part.HALF_OF_DAY);
                afternoon = word.equals("pm");
            }
            case "ad", "bc" -> {
                give(Part.ERA);
                beforeChrist = word.equals("bc");
            }
            case "epoch" -> setSpecial(0);
            case "infinity" -> setSpecial(Timestamps.POSITIVE_INFINITY);
            case "-infinity" -> setSpecial(Timestamps.NEGATIVE_INFINITY);
            case "allballs" -> {
                setTime(0);
                setZone(ZoneOffset.UTC);
            }
            // A value that depended on the clock would differ when it is replayed or its plan is reused.
            case "now", "today", "tomorrow", "yesterday" ->
                throw SqlException.unsupported("date/time input \"" + word + "\"")
                        .withHint("Use now() or current_date.");
            default -> readName(word);
        }
    }

    private void readName(String word) {
        if (DateFields.monthNamed(word) > 0 && !timeOnly) {
            date.addMonthName(word);
        } else if (isWeekday(word) && !timeOnly) {
            give(Part.WEEKDAY);
        } else {
            setZone(Zones.abbreviated(word).or(() -> Zones.named(word)).orElseThrow(input::invalid));
        }
    }

    private long toTime() {
        if (!date.isEmpty()) {
            date.toDate(beforeChrist);
        }
        boolean zoneIsClear = zone == null || zone.getRules().isFixedOffset() || !date.isEmpty();
        require(given.contains(Part.TIME) && zoneIsClear && !given.contains(Part.SPECIAL));
        return time;
    }

    private long toDate() {
        long value = date.toDate(beforeChrist);
        if (!Dates.isInRange(value)) {
            throw input.error(SqlState.DATETIME_FIELD_OVERFLOW, "date out of range");
        }
        return value;
    }

    private long toTimestamp(TypeKind kind, ZoneConverter defaultZone) {
        long day = date.toDate(beforeChrist);
        if (day >= Dates.MIN - 1 && day <= Timestamps.MAX_DATE + 1) {
            long local = Timestamps.local(day, time);
            long value = kind == TypeKind.TIMESTAMP
                    ? local
                    : (zone == null ? defaultZone : new ZoneConverter(zone)).toInstant(local);
            if (Timestamps.isInRange(value)) {
                return value;
            }
        }
        throw input.error(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp out of range");
    }

    private void setTime(long micros) {
        if (micros > Timestamps.MICROS_PER_DAY) {
            throw input.fieldOverflow();
        }
        give(Part.TIME);
        time = micros;
    }

    private void setZone(ZoneId newZone) {
        give(Part.ZONE);
        zone = newZone;
    }

    private void setSpecial(long value) {
        give(Part.SPECIAL);
        special = value;
    }

    private void give(Part part) {
        require(given.add(part));
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw input.invalid();
        }
    }

    private static int pointOf(String number) {
        int point = number.indexOf('.');
        return point < 0 ? number.length() : point;
    }
}
