package io.frazil.functions.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** The named sets of characters and the cases of letters, as PostgreSQL has them in a UTF-8 locale. */
final class CharacterClasses {
    private static final Map<String, CharacterSet> NAMED = new ConcurrentHashMap<>();
    private static final Map<String, CharacterSet> PROPERTIES = new ConcurrentHashMap<>();

    private CharacterClasses() {}

    /** The set that is written {@code [:name:]}. */
    static CharacterSet named(String name) {
        return NAMED.computeIfAbsent(name, CharacterClasses::list);
    }

    /** A category or script of Unicode, which RE2 writes {@code \p{name}}. */
    static CharacterSet property(String name) {
        if (name.equals("Any")) {
            return CharacterSet.ALL;
        }
        if (!name.matches("[A-Za-z_]+")) {
            throw invalidClass();
        }
        try {
            Matcher member = Pattern.compile("\\p{Is" + name + "}").matcher("");
            return PROPERTIES.computeIfAbsent(
                    name.toLowerCase(Locale.ROOT),
                    key -> CharacterSet.where(
                            each -> member.reset(Character.toString(each)).matches()));
        } catch (PatternSyntaxException e) {
            throw invalidClass();
        }
    }

    /** A set with the lower and the upper case of each member. */
    static CharacterSet inEitherCase(CharacterSet set) {
        List<CharacterSet> all = new ArrayList<>(List.of(set));
        for (int letter : set.lowest() == set.highest() ? new int[] {set.lowest()} : Cased.LETTERS) {
            if (set.contains(letter)) {
                all.add(CharacterSet.of(Character.toLowerCase(letter)));
                all.add(CharacterSet.of(Character.toUpperCase(letter)));
            }
        }
        return CharacterSet.union(all);
    }

    private static CharacterSet list(String name) {
        return switch (name) {
            case "ascii" -> CharacterSet.range(0, 0x7f);
            case "blank" -> ranges("\t\t  ");
            case "cntrl" -> ranges("\0\037\177\237");
            case "digit" -> ranges("09");
            case "xdigit" -> ranges("09AFaf");
            case "space" -> CharacterSet.where(CharacterClasses::isSpace);
            case "alpha" -> CharacterSet.where(each -> isAlphanumeric(each) && each > '9');
            case "alnum" -> CharacterSet.where(CharacterClasses::isAlphanumeric);
            case "word" -> CharacterSet.where(each -> isAlphanumeric(each) || each == '_');
            case "lower" ->
                CharacterSet.where(each -> Character.isLowerCase(each) || Character.toUpperCase(each) != each);
            case "upper" ->
                CharacterSet.where(each -> Character.isUpperCase(each) || Character.toLowerCase(each) != each);
            case "print" -> CharacterSet.where(CharacterClasses::isPrintable);
            case "graph" -> CharacterSet.where(each -> isPrintable(each) && !isSpace(each));
            case "punct" -> CharacterSet.where(each -> isPrintable(each) && !isSpace(each) && !isAlphanumeric(each));
            default -> throw invalidClass();
        };
    }

    /** From the first and the last character of each range. */
    private static CharacterSet ranges(String pairs) {
        List<CharacterSet> ranges = new ArrayList<>();
        for (int at = 0; at < pairs.length(); at += 2) {
            ranges.add(CharacterSet.range(pairs.charAt(at), pairs.charAt(at + 1)));
        }
        return CharacterSet.union(ranges);
    }

    private static boolean isAlphanumeric(int character) {
        return Character.isAlphabetic(character) || Character.isDigit(character);
    }

    /** Java also counts the four separators of ASCII that precede the space. */
    private static boolean isSpace(int character) {
        return Character.isWhitespace(character) && (character <= '\r' || character >= ' ');
    }

    private static boolean isPrintable(int character) {
        return switch (Character.getType(character)) {
            case Character.UNASSIGNED,
                    Character.CONTROL,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    private static RuntimeException invalidClass() {
        return RegexSource.invalid("invalid character class");
    }

    /** Listed when first needed. */
    private static final class Cased {
        static final int[] LETTERS = IntStream.range(0, CharacterSet.END)
                .filter(each -> Character.toLowerCase(each) != each || Character.toUpperCase(each) != each)
                .toArray();
    }
}
