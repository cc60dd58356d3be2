package io.frazil.core.form;

import io.frazil.core.form.DateTimeInput.Shape;
import io.frazil.core.form.DateTimeInput.Token;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one interval, in PostgreSQL's spelling, the SQL standard's or that of ISO 8601. */
public final class IntervalParser {
    private static final Pattern QUANTITY = Pattern.compile("([+-]?\\d*)(?:(\\.\\d*)|-(\\d+))?");
    private static final Pattern ISO_PART = Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+))([YMWDHS])");
    private static final Pattern ISO_POSITIONAL =
            Pattern.compile("P(?:(\\d{4})(\\d\\d)(\\d\\d)|(-?\\d+)(?:-(\\d+)(?:-(\\d+))?)?)?"
                    + "(?:T(?:(\\d\\d)(\\d\\d)(\\d\\d(?:\\.\\d+)?)|(-?\\d+)(?::(\\d+)(?::(\\d+(?:\\.\\d+)?))?)?))?");
    private static final List<DateUnit> DATE_POSITIONS = List.of(DateUnit.YEAR, DateUnit.MONTH, DateUnit.DAY);
    private static final List<DateUnit> TIME_POSITIONS = List.of(DateUnit.HOUR, DateUnit.MINUTE, DateUnit.SECOND);

    /** Units that digits may follow without a space, as in {@code 1h30m}. */
    private static final Set<String> KEYWORDS = Set.of("y", "mon", "d", "h", "m", "s", "dec");

    private final DateTimeInput input;
    private final Set<DateUnit> given = EnumSet.noneOf(DateUnit.class);
    private long years;
    private long months;
    private long days;
    private long micros;

    private IntervalParser(String text) {
        input = new DateTimeInput(text, "interval");
    }

    /**
     * Reads a literal such as {@code INTERVAL '1 2' DAY TO HOUR}. A last number without a unit counts in {@code last},
     * and whatever is smaller than that is dropped. Without a qualifier, the units are year and second.
     */
    public static Interval parse(String text, DateUnit first, DateUnit last) {
        IntervalParser parser = new IntervalParser(text);
        try {
            if (text.length() > 1 && text.startsWith("P")) {
                parser.readIso(text);
            } else {
                parser.readWords(last, first == DateUnit.MINUTE && last == DateUnit.SECOND);
            }
        } catch (ArithmeticException e) {
            throw parser.input.fieldOverflow();
        }
        return truncate(new Interval().set(parser.years * 12 + parser.months, parser.days, parser.micros), last);
    }

    /** Drops what is smaller than the last field of an interval qualifier, and returns {@code interval}. */
    public static Interval truncate(Interval interval, DateUnit last) {
        long unit = last == DateUnit.HOUR ? Timestamps.MICROS_PER_HOUR : Timestamps.MICROS_PER_MINUTE;
        return switch (last) {
            case YEAR -> interval.set(interval.months() / 12 * 12L, 0, 0);
            case MONTH -> interval.set(interval.months(), 0, 0);
            case DAY -> interval.set(interval.months(), interval.days(), 0);
            case HOUR, MINUTE -> interval.set(interval.months(), interval.days(), interval.micros() / unit * unit);
            default -> interval;
        };
    }

    /** Goes from right to left, so that each number's unit is known when it is met. */
    private void readWords(DateUnit last, boolean pairIsMinutes) {
        List<Token> tokens = input.tokens(KEYWORDS::contains);
        @Nullable DateUnit unit = last;
        boolean ago = false;
        for (int i = tokens.size() - 1; i >= 0; i--) {
            String text = tokens.get(i).text();
            if (text.equals("ago")) {
                ago = true;
                unit = null;
            } else if (tokens.get(i).shape() == Shape.WORD) {
                unit = DateUnit.named(text).orElseThrow(input::invalid);
            } else if (text.indexOf(':') >= 0) {
                boolean signed = tokens.get(i).shape() == Shape.SIGNED;
                long clock = input.clock(text.substring(signed ? 1 : 0), pairIsMinutes);
                EnumSet.range(DateUnit.MICROSECOND, DateUnit.HOUR).forEach(this::give);
                micros = Math.addExact(micros, text.startsWith("-") ? -clock : clock);
                unit = DateUnit.DAY;
            } else {
                DateUnit used = readQuantity(text, unit);
                give(used);
                unit = used == DateUnit.HOUR ? DateUnit.DAY : used;
            }
        }
        if (given.isEmpty()) {
            throw input.invalid();
        }
        if (ago) {
            years = Math.toIntExact(-years);
            months = Math.toIntExact(-months);
            days = Math.toIntExact(-days);
            micros = Math.negateExact(micros);
        }
    }

    private void readIso(String text) {
        Matcher positional = ISO_POSITIONAL.matcher(text);
        if (positional.matches()) {
            for (int group = 1; group <= positional.groupCount(); group++) {
                if (positional.group(group) != null) {
                    readQuantity(
                            positional.group(group),
                            (group <= 6 ? DATE_POSITIONS : TIME_POSITIONS).get((group - 1) % 3));
                }
            }
            return;
        }
        Matcher part = ISO_PART.matcher(text);
        boolean inTime = false;
        int at = 1;
        while (at < text.length()) {
            if (text.charAt(at) == 'T') {
                inTime = true;
                at++;
            } else if (part.region(at, text.length()).lookingAt()
                    && (inTime ? "HMS" : "YMWD").contains(part.group(2))) {
                String name = !inTime && part.group(2).equals("M") ? "month" : part.group(2);
                readQuantity(part.group(1), DateUnit.named(name).orElseThrow());
                at = part.end();
            } else {
                throw input.invalid();
            }
        }
    }

    /** Adds a number of some unit, or years and months as in {@code 1-6}. Returns the unit that was filled. */
    private DateUnit readQuantity(String text, @Nullable DateUnit unit) {
        Matcher parts = QUANTITY.matcher(text);
        if (!parts.matches()) {
            throw input.invalid();
        }
        int sign = text.startsWith("-") ? -1 : 1;
        long whole = parts.group(1).equals("-") ? 0 : input.number(parts.group(1));
        if (parts.group(3) != null) {
            long extraMonths = input.number(parts.group(3));
            if (extraMonths >= 12) {
                throw input.fieldOverflow();
            }
            add(DateUnit.MONTH, Math.addExact(Math.multiplyExact(whole, 12), sign * extraMonths), 0);
            return DateUnit.MONTH;
        }
        if (unit == null) {
            throw input.invalid();
        }
        add(unit, whole, parts.group(2) == null ? 0 : sign * DateTimeInput.fraction(parts.group(2)));
        return unit;
    }

    private void add(DateUnit unit, long whole, double fraction) {
        switch (unit) {
            case MICROSECOND -> addMicros(whole, fraction, 1);
            case MILLISECOND -> addMicros(whole, fraction, 1000);
            case SECOND -> addMicros(whole, fraction, Timestamps.MICROS_PER_SECOND);
            case MINUTE -> addMicros(whole, fraction, Timestamps.MICROS_PER_MINUTE);
            case HOUR -> addMicros(whole, fraction, Timestamps.MICROS_PER_HOUR);
            case DAY -> addDays(whole, fraction, 1);
            case WEEK -> addDays(whole, fraction, 7);
            case MONTH -> {
                months = Math.toIntExact(Math.addExact(months, whole));
                addDays(0, fraction, Interval.DAYS_PER_MONTH);
            }
            case YEAR -> addYears(whole, fraction, 1);
            case DECADE -> addYears(whole, fraction, 10);
            case CENTURY -> addYears(whole, fraction, 100);
            case MILLENNIUM -> addYears(whole, fraction, 1000);
            default -> throw input.invalid();
        }
    }

    private void addYears(long whole, double fraction, int scale) {
        years = Math.toIntExact(Math.addExact(years, Math.multiplyExact(whole, scale)));
        months = Math.toIntExact(months + (long) Math.rint(fraction * scale * 12));
    }

    private void addDays(long whole, double fraction, int scale) {
        double extra = fraction * scale;
        days = Math.toIntExact(Math.addExact(days + (long) extra, Math.multiplyExact(whole, scale)));
        addMicros(0, extra - (double) (long) extra, Timestamps.MICROS_PER_DAY);
    }

    private void addMicros(long whole, double fraction, long scale) {
        double extra = fraction * (double) scale;
        long rounded = (long) extra + (long) Math.rint(extra - (double) (long) extra);
        micros = Math.addExact(micros, Math.addExact(Math.multiplyExact(whole, scale), rounded));
    }

    private void give(DateUnit unit) {
        if (!given.add(unit)) {
            throw input.invalid();
        }
    }
}
