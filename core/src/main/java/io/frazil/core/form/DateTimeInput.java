package io.frazil.core.form;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a date, time or interval: its tokens, the readings that both parsers need, and errors that quote it. */
record DateTimeInput(String text, String typeName) {
    static final int MAX_OFFSET_HOURS = 15;

    private static final int MAX_LENGTH = 400;

    /** The shapes of token, in the order in which they are tried. */
    enum Shape {
        /** As in {@code 12:30:05.5}. */
        TIME("\\d+:[\\d:.]*"),
        /** As in {@code 2026-01-31} or {@code 31-jan-2026}. The name of a zone can have this shape too. */
        DATE("\\d+(?:-\\d[\\d-]*|/\\d[\\d/]*|\\.\\d+\\.[\\d.]*|-[a-z\\d-]*|/[a-z\\d/]*|\\.(?!\\d)[a-z\\d.]*)"),
        NUMBER("\\d+(?:\\.\\d+)?|\\.\\d*"),
        /** As in {@code -05:30}. */
        SIGNED("[+-]\\s*\\d[\\d:.-]*"),
        WORD("[+-]\\s*[a-z]+|[a-z]+");

        private final Pattern pattern;

        Shape(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    record Token(Shape shape, String text) {}

    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Punct}&&[^.+-]]*");
    private static final Pattern REST_OF_NAME = Pattern.compile("[-/.+\\d][-+/_.:a-z\\d]*");
    private static final Pattern CLOCK = Pattern.compile("(\\d+):(\\d*)(?::(\\d*))?(\\.\\d*)?");

    /** Rounds a fraction of a second as PostgreSQL does. */
    static long micros(double fraction) {
        return (long) Math.rint(fraction * Timestamps.MICROS_PER_SECOND);
    }

    /** The value of a point and the digits after it, if any. */
    static double fraction(String pointAndDigits) {
        return Double.parseDouble("0" + pointAndDigits);
    }

    /** Splits the text, in lower case. A word runs on into digits, as {@code utc+3} does, unless it is a keyword. */
    List<Token> tokens(Predicate<String> isKeyword) {
        if (text.length() > MAX_LENGTH) {
            throw invalid();
        }
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = SEPARATORS.matcher(text.toLowerCase(Locale.ROOT));
        int length = matcher.regionEnd();
        int at = matcher.lookingAt() ? matcher.end() : 0;
        while (at < length) {
            Token token = next(matcher.region(at, length));
            at = matcher.end();
            if (token.shape() == Shape.WORD
                    && matcher.region(at, length).usePattern(REST_OF_NAME).lookingAt()) {
                if ("-/.".indexOf(matcher.group().charAt(0)) >= 0 || !isKeyword.test(token.text())) {
                    token = new Token(Shape.DATE, token.text() + matcher.group());
                    at = matcher.end();
                }
            }
            tokens.add(token);
            at = matcher.region(at, length).usePattern(SEPARATORS).lookingAt() ? matcher.end() : at;
        }
        return tokens;
    }

    /** The microseconds of {@code h:m}, {@code h:m:s[.f]} or {@code m:s.f}. */
    long clock(String token, boolean pairIsMinutes) {
        Matcher parts = CLOCK.matcher(token);
        if (!parts.matches()) {
            throw invalid();
        }
        boolean hasHours = parts.group(3) != null || (parts.group(4) == null && !pairIsMinutes);
        long hours = hasHours ? number(parts.group(1)) : 0;
        long minutes = number(parts.group(hasHours ? 2 : 1));
        String secondsText = parts.group(hasHours ? 3 : 2);
        long seconds = secondsText == null ? 0 : number(secondsText);
        long fraction = parts.group(4) == null ? 0 : micros(fraction(parts.group(4)));
        long rest = (minutes * 60 + seconds) * Timestamps.MICROS_PER_SECOND + fraction;
        if (minutes > 59 || seconds > 60 || hours > (Long.MAX_VALUE - rest) / Timestamps.MICROS_PER_HOUR) {
            throw fieldOverflow();
        }
        return hours * Timestamps.MICROS_PER_HOUR + rest;
    }

    /** The value of digits with an optional sign, or 0 if there are none. */
    long number(String digits) {
        try {
            return digits.isEmpty() ? 0 : Long.parseLong(digits);
        } catch (NumberFormatException e) {
            throw fieldOverflow();
        }
    }

    SqlException invalid() {
        return error(SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type " + typeName);
    }

    SqlException fieldOverflow() {
        return typeName.equals("interval")
                ? error(SqlState.INTERVAL_FIELD_OVERFLOW, "interval field value out of range")
                : error(SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range");
    }

    SqlException error(SqlState state, String problem) {
        return new SqlException(state, problem + ": \"" + text + "\"");
    }

    private Token next(Matcher matcher) {
        for (Shape shape : Shape.values()) {
            if (matcher.usePattern(shape.pattern).lookingAt()) {
                return new Token(shape, matcher.group().replace(" ", ""));
            }
        }
        throw invalid();
    }
}
