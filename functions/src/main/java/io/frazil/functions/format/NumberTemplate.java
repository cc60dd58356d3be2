package io.frazil.functions.format;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A compiled template for numbers: its items, and what they say of the number as a whole. */
final class NumberTemplate implements Template.Builder {
    /** Each with its spellings. Of two keywords that begin alike, the longer comes first. */
    enum Keyword {
        NINE("9"),
        ZERO("0"),
        POINT(". D"),
        GROUP(", G"),
        BLANK("B"),
        ISO_CURRENCY("C"),
        EXPONENT("EEEE"),
        FILL("FM"),
        CURRENCY("L"),
        MINUS("MI"),
        PLUS("PL"),
        BRACKETS("PR"),
        ROMAN("RN"),
        PLUS_OR_MINUS("SG"),
        SPELLED("SP"),
        ANCHORED_SIGN("S"),
        ORDINAL("TH"),
        SHIFT("V"),
        LITERAL("");

        private final String spelling;

        Keyword(String spelling) {
            this.spelling = spelling;
        }
    }

    record Item(Keyword keyword, Casing casing, int literal) {}

    private final List<Item> items = new ArrayList<>();
    private final Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);
    private int integerDigits;
    private int fractionDigits;
    private int shift;
    private int firstZero = Integer.MAX_VALUE;
    private int digitsToLastZero;
    private int digitsBeforeSign = -1;

    private NumberTemplate() {}

    static NumberTemplate compile(String text) {
        NumberTemplate template = new NumberTemplate();
        Template.scan(text, template);
        return template;
    }

    List<Item> items() {
        return items;
    }

    boolean has(Keyword keyword) {
        return keywords.contains(keyword);
    }

    /** The digits before the point, without those after V. */
    int integerDigits() {
        return integerDigits;
    }

    int fractionDigits() {
        return fractionDigits;
    }

    /** The digits after V, by which the point moves. */
    int shift() {
        return shift;
    }

    /** The position of the first 0 before the point, from which leading zeros are shown; or the greatest int. */
    int firstZero() {
        return firstZero;
    }

    /** The number of digits up to and including the last 0. */
    int digitsToLastZero() {
        return digitsToLastZero;
    }

    /** Whether an S stands before the point. */
    boolean hasSignBeforePoint() {
        return digitsBeforeSign >= 0;
    }

    /** Whether an S stands before some digit that is before the point. */
    boolean hasLeadingSign() {
        return hasSignBeforePoint() && digitsBeforeSign != integerDigits + shift;
    }

    /** Whether MI or SG gives a minus sign a place of its own. */
    boolean placesMinus() {
        return has(Keyword.MINUS) || has(Keyword.PLUS_OR_MINUS);
    }

    @Override
    public int keyword(String text, int position) {
        for (Keyword keyword : Keyword.values()) {
            for (String spelling : keyword.spelling.split(" ", -1)) {
                boolean upper = Casing.UPPER.spells(spelling, text, position);
                if (keyword != Keyword.LITERAL && (upper || Casing.LOWER.spells(spelling, text, position))) {
                    check(keyword);
                    count(keyword);
                    keywords.add(keyword);
                    items.add(new Item(keyword, upper ? Casing.UPPER : Casing.LOWER, 0));
                    return position + spelling.length();
                }
            }
        }
        return position;
    }

    @Override
    public void literal(int codePoint, boolean quoted) {
        items.add(new Item(Keyword.LITERAL, Casing.UPPER, codePoint));
    }

    private void count(Keyword keyword) {
        if (keyword == Keyword.ANCHORED_SIGN && !has(Keyword.POINT)) {
            digitsBeforeSign = integerDigits;
        } else if (keyword == Keyword.NINE && has(Keyword.SHIFT)) {
            shift++;
        } else if ((keyword == Keyword.NINE || keyword == Keyword.ZERO) && has(Keyword.POINT)) {
            fractionDigits++;
        } else if (keyword == Keyword.NINE || keyword == Keyword.ZERO) {
            firstZero = keyword == Keyword.ZERO ? Math.min(firstZero, integerDigits) : firstZero;
            integerDigits++;
        }
        if (keyword == Keyword.ZERO) {
            digitsToLastZero = integerDigits + fractionDigits;
        }
    }

    private void check(Keyword keyword) {
        boolean placedSign = placesMinus() || has(Keyword.PLUS);
        refuse(
                has(Keyword.EXPONENT),
                keyword == Keyword.EXPONENT ? "cannot use \"EEEE\" twice" : "\"EEEE\" must be the last pattern used");
        switch (keyword) {
            case NINE, ZERO -> refuse(has(Keyword.BRACKETS), "\"" + keyword.spelling + "\" must be ahead of \"PR\"");
            case POINT, SHIFT -> {
                refuse(keyword == Keyword.POINT && has(Keyword.POINT), "multiple decimal points");
                refuse(
                        has(keyword == Keyword.POINT ? Keyword.SHIFT : Keyword.POINT),
                        "cannot use \"V\" and decimal point together");
            }
            case ANCHORED_SIGN -> {
                refuse(has(Keyword.ANCHORED_SIGN), "cannot use \"S\" twice");
                refuse(
                        placedSign || has(Keyword.BRACKETS),
                        "cannot use \"S\" and \"PL\"/\"MI\"/\"SG\"/\"PR\" together");
            }
            case MINUS, PLUS, PLUS_OR_MINUS ->
                refuse(has(Keyword.ANCHORED_SIGN), "cannot use \"S\" and \"" + keyword.spelling + "\" together");
            case BRACKETS ->
                refuse(
                        placedSign || has(Keyword.ANCHORED_SIGN),
                        "cannot use \"PR\" and \"S\"/\"PL\"/\"MI\"/\"SG\" together");
            case EXPONENT -> {
                Set<Keyword> others =
                        EnumSet.of(Keyword.FILL, Keyword.ANCHORED_SIGN, Keyword.BRACKETS, Keyword.ROMAN, Keyword.SHIFT);
                refuse(
                        placedSign || others.stream().anyMatch(this::has),
                        "\"EEEE\" is incompatible with other formats");
            }
            default -> {}
        }
    }

    private static void refuse(boolean condition, String message) {
        if (condition) {
            throw new SqlException(SqlState.SYNTAX_ERROR, message);
        }
    }
}
