package io.frazil.functions.format;

import io.frazil.core.value.Timestamps;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled template for dates, times and intervals.
 *
 * @param step the least {@link DateKeyword#step} of its fields
 */
record DateTemplate(List<Item> items, long step) {
    static final List<String> MONTHS =
            Arrays.stream(Month.values()).map(Month::name).toList();
    static final List<String> DAYS =
            Arrays.stream(DayOfWeek.values()).map(DayOfWeek::name).toList();
    static final List<String> SHORT_MONTHS =
            MONTHS.stream().map(name -> name.substring(0, 3)).toList();
    static final List<String> SHORT_DAYS =
            DAYS.stream().map(name -> name.substring(0, 3)).toList();
    static final List<String> ROMAN_MONTHS =
            IntStream.rangeClosed(1, 12).mapToObj(Numerals::roman).toList();

    sealed interface Item {}

    record Literal(int codePoint, boolean quoted) implements Item {}

    /**
     * A keyword with its modifiers.
     *
     * @param spelling the keyword as it was written
     * @param unpadded whether it has the prefix FM or, if it is a name, TM
     * @param ordinal the casing of the suffix TH, if it has that
     */
    record Field(
            DateKeyword keyword,
            String spelling,
            Casing casing,
            boolean unpadded,
            @Nullable Casing ordinal) implements Item {
        /** The digits of a fraction or a year, which its spelling gives. */
        int digits() {
            return keyword == DateKeyword.FRACTION ? spelling.charAt(2) - '0' : spelling.length();
        }
    }

    static DateTemplate compile(String text) {
        List<Item> items = new ArrayList<>();
        Template.scan(text, new Template.Builder() {
            @Override
            public int keyword(String template, int position) {
                return addField(template, position, items);
            }

            @Override
            public void literal(int codePoint, boolean quoted) {
                items.add(new Literal(codePoint, quoted));
            }
        });
        long step = items.stream()
                .mapToLong(item -> item instanceof Field field ? field.keyword().step() : Timestamps.MICROS_PER_DAY)
                .min()
                .orElse(1);
        return new DateTemplate(List.copyOf(items), step);
    }

    private static int addField(String text, int position, List<Item> items) {
        boolean fill = modifier("FM", text, position) != null;
        boolean translate = modifier("TM", text, position) != null;
        int start = fill || translate ? position + 2 : position;
        for (DateKeyword keyword : DateKeyword.values()) {
            for (String spelling : keyword.spellings()) {
                for (Casing casing : Casing.values()) {
                    if ((casing != Casing.CAPITALIZED || keyword.isName()) && casing.spells(spelling, text, start)) {
                        int end = start + spelling.length();
                        Casing ordinal = modifier("TH", text, end);
                        boolean unpadded = fill || (translate && keyword.isName());
                        items.add(new Field(keyword, text.substring(start, end), casing, unpadded, ordinal));
                        return ordinal != null || text.startsWith("SP", end) ? end + 2 : end;
                    }
                }
            }
        }
        return start;
    }

    private static @Nullable Casing modifier(String name, String text, int position) {
        return Casing.UPPER.spells(name, text, position)
                ? Casing.UPPER
                : Casing.LOWER.spells(name, text, position) ? Casing.LOWER : null;
    }
}
