package io.frazil.functions.pattern;

import java.util.Optional;

/**
 * A set of characters, read from a bracket expression or an escape such as {@code \d}.
 *
 * @param members what goes between brackets for RE2
 * @param wordsOnly whether every member is a letter, a digit or the underscore
 */
record CharacterClass(String members, boolean wordsOnly) {
    private static final String UNBALANCED = "brackets [] not balanced";
    private static final String LETTERS = "\\pL";
    private static final String DIGITS = "0-9";
    private static final String WORDS = LETTERS + DIGITS + "_";
    private static final String SPACES = "\\t-\\r \\x{2000}-\\x{2006}\\x{2008}-\\x{200a}\\x{2028}\\x{2029}\\x{3000}";
    private static final String VISIBLE = "\\pL\\pM\\pN\\pP\\pS";

    /** Reads an escape that stands for a set, if one comes next. */
    static Optional<CharacterClass> readEscape(RegexSource source) {
        if (source.skip("\\d")) {
            return Optional.of(named("digit"));
        }
        if (source.skip("\\w")) {
            return Optional.of(named("word"));
        }
        if (source.skip("\\s")) {
            return Optional.of(named("space"));
        }
        if (source.skip("\\D")) {
            return Optional.of(new CharacterClass("\\D", false));
        }
        if (source.skip("\\S")) {
            return Optional.of(new CharacterClass("[:^space:]", false));
        }
        // RE2 cannot negate a union within brackets, so this lists what is left.
        return source.skip("\\W")
                ? Optional.of(
                        new CharacterClass("\\pC\\pM\\pS\\pZ\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}", false))
                : Optional.empty();
    }

    /** Reads the rest of a bracket expression, from just after its {@code [}. */
    static CharacterClass readBracket(RegexSource source, boolean stopsAtNewline) {
        boolean negated = source.skip("^");
        StringBuilder members = new StringBuilder(!negated ? "" : stopsAtNewline ? "^\\n" : "^");
        boolean wordsOnly = !negated;
        do {
            CharacterClass item = source.skip("[:")
                    ? named(source.readUntil(":]", UNBALANCED))
                    : readEscape(source).orElseGet(() -> readRange(source));
            if (source.startsWith("-") && !source.startsWith("-]")) {
                throw invalidRange();
            }
            members.append(item.members);
            wordsOnly &= item.wordsOnly;
        } while (!source.skip("]"));
        return new CharacterClass(members.toString(), wordsOnly);
    }

    private static CharacterClass readRange(RegexSource source) {
        int first = readCharacter(source);
        int last = first;
        if (!source.startsWith("-]") && source.skip("-")) {
            last = source.startsWith("[:") || readEscape(source).isPresent() ? RegexSource.END : readCharacter(source);
        }
        if (last < first) {
            throw invalidRange();
        }
        boolean wordsOnly = RegexSource.isWordCharacter(first) && Character.getType(first) == Character.getType(last);
        return new CharacterClass(RegexSource.literal(first) + "-" + RegexSource.literal(last), wordsOnly);
    }

    private static int readCharacter(RegexSource source) {
        for (String mark : new String[] {".", "="}) {
            if (source.skip("[" + mark)) {
                String element = source.readUntil(mark + "]", UNBALANCED);
                if (element.codePointCount(0, element.length()) != 1) {
                    throw RegexSource.invalid("invalid collating element");
                }
                return element.codePointAt(0);
            }
        }
        if (source.peek() == RegexSource.END) {
            throw RegexSource.invalid(UNBALANCED);
        }
        return source.skip("\\") ? source.readEscapedCharacter() : source.next();
    }

    private static CharacterClass named(String name) {
        return switch (name) {
            case "alpha" -> new CharacterClass(LETTERS, true);
            case "digit" -> new CharacterClass(DIGITS, true);
            case "alnum" -> new CharacterClass(LETTERS + DIGITS, true);
            case "word" -> new CharacterClass(WORDS, true);
            case "upper" -> new CharacterClass("\\p{Lu}", true);
            case "lower" -> new CharacterClass("\\p{Ll}", true);
            case "xdigit" -> new CharacterClass("[:xdigit:]", true);
            case "space" -> new CharacterClass(SPACES, false);
            case "punct" -> new CharacterClass("\\pP\\pS", false);
            case "graph" -> new CharacterClass(VISIBLE, false);
            case "print" -> new CharacterClass(VISIBLE + "\\p{Zs}", false);
            case "blank", "cntrl", "ascii" -> new CharacterClass("[:" + name + ":]", false);
            default -> throw RegexSource.invalid("invalid character class");
        };
    }

    private static RuntimeException invalidRange() {
        return RegexSource.invalid("invalid character range");
    }
}
