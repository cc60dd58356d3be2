package io.frazil.functions.pattern;

import static io.frazil.functions.pattern.RegexOptions.has;
import static io.frazil.functions.pattern.RegexSource.END;
import static io.frazil.functions.pattern.RegexSource.invalid;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.frazil.core.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compiles a regular expression of PostgreSQL by rewriting it in RE2's syntax.
 *
 * <p>PostgreSQL takes the longest match, or the shortest if the first quantifier is not greedy. RE2 has a mode for the
 * first; for the second, every quantifier is made reluctant.
 */
final class RegexTranslator {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_REPETITION = 255;
    /** Bounds the memory of a compiled pattern, and the depth to which RE2/J recurses over it. */
    private static final int MAX_STEPS = 4000;

    /** Stands where a quantifier is to be made reluctant if the whole pattern is. No literal is written as this. */
    private static final String GREEDY = "\0";

    private static final String WORD_START = "\\m";
    private static final String WORD_END = "\\M";

    private final RegexSource source;
    private int options;
    private int depth;
    private Preference preference = Preference.NONE;

    private RegexTranslator(String pattern, int options) {
        source = new RegexSource(pattern);
        this.options = options;
    }

    /** A pattern, and what every match of it contains. */
    record Compiled(Pattern pattern, Landmark landmark) {}

    static Compiled compile(String pattern, int options) {
        return new RegexTranslator(pattern, options).compile();
    }

    private Compiled compile() {
        readEmbeddedOptions();
        Fragment whole = alternatives();
        if (source.peek() != END) {
            throw unbalanced();
        }
        CaseFolding.check(whole.text, has(options, RegexOptions.IGNORE_CASE));
        boolean shortest = preference == Preference.SHORTEST;
        int flags = (has(options, RegexOptions.IGNORE_CASE) ? Pattern.CASE_INSENSITIVE : 0)
                | (has(options, RegexOptions.STOP_AT_NEWLINE) ? 0 : Pattern.DOTALL)
                | (has(options, RegexOptions.ANCHOR_AT_NEWLINE) ? Pattern.MULTILINE : 0)
                | (shortest ? 0 : Pattern.LONGEST_MATCH);
        // An anchored match has its length already, so each quantifier keeps its own preference.
        String greedy = shortest && !whole.text.endsWith("$") ? "?" : "";
        try {
            return new Compiled(
                    Pattern.compile(whole.text.replace(GREEDY, greedy), flags),
                    has(options, RegexOptions.IGNORE_CASE) ? Landmark.NONE : whole.extent.landmark());
        } catch (PatternSyntaxException e) {
            throw invalid(e.getDescription());
        }
    }

    private void readEmbeddedOptions() {
        if (has(options, RegexOptions.LITERAL) || source.skip("***=")) {
            options |= RegexOptions.LITERAL;
            return;
        }
        source.skip("***:");
        if (source.startsWith("(?", 'a', 'z') && source.skip("(?")) {
            String reason = "invalid embedded option";
            String flags = source.readUntil(")", reason);
            for (int i = 0; i < flags.length(); i++) {
                options = RegexOptions.with(options, flags.charAt(i), flag -> invalid(reason));
            }
        }
    }

    private Fragment alternatives() {
        Fragment all = sequence();
        while (source.skip("|")) {
            Fragment next = sequence();
            all = new Fragment(
                    all.text + "|" + next.text,
                    all.steps + next.steps + 1,
                    all.startsWord && next.startsWord,
                    all.endsWord && next.endsWord,
                    all.extent.or(next.extent));
            if (preference == Preference.NONE || depth == 0) {
                preference = Preference.LONGEST;
            }
        }
        return all;
    }

    private Fragment sequence() {
        List<Fragment> pieces = new ArrayList<>();
        long steps = 1;
        while (hasPiece()) {
            Fragment piece = has(options, RegexOptions.LITERAL) ? Fragment.of(source.next()) : piece();
            pieces.add(piece);
            steps = checkSteps(steps + piece.steps);
        }
        StringBuilder text = new StringBuilder();
        int last = pieces.size() - 1;
        for (int i = 0; i <= last; i++) {
            text.append(
                    switch (pieces.get(i).text) {
                        case WORD_START -> boundary(i < last && pieces.get(i + 1).startsWord);
                        case WORD_END -> boundary(i > 0 && pieces.get(i - 1).endsWord);
                        default -> pieces.get(i).text;
                    });
        }
        return new Fragment(
                text.toString(),
                steps,
                last >= 0 && pieces.get(0).startsWord,
                last >= 0 && pieces.get(last).endsWord,
                Extent.inSequence(pieces.stream().map(Fragment::extent).toList()));
    }

    private boolean hasPiece() {
        if (has(options, RegexOptions.LITERAL)) {
            return source.peek() != END;
        }
        skipIgnored();
        return source.peek() != END && source.peek() != '|' && source.peek() != ')';
    }

    private void skipIgnored() {
        boolean expanded = has(options, RegexOptions.EXPANDED);
        while (true) {
            if (source.skip("(?#")) {
                source.readUntil(")", "parentheses () not balanced");
            } else if (expanded && source.skip("#")) {
                while (source.peek() != END && source.peek() != '\n') {
                    source.next();
                }
            } else if (expanded && Character.isWhitespace(source.peek())) {
                source.next();
            } else {
                return;
            }
        }
    }

    private Fragment piece() {
        Optional<String> constraint = constraint();
        if (constraint.isPresent()) {
            return new Fragment(constraint.get(), 1, false, false, Extent.NOTHING);
        }
        Preference before = preference;
        Fragment atom = atom();
        skipIgnored();
        return atQuantifier() ? quantified(atom, before) : atom;
    }

    private Optional<String> constraint() {
        for (Constraint constraint : Constraint.values()) {
            if (source.skip(constraint.written)) {
                return Optional.of(constraint.translated);
            }
        }
        return Optional.empty();
    }

    private Fragment atom() {
        if (atQuantifier()) {
            throw invalid("quantifier operand invalid");
        }
        if (source.skip("(")) {
            return group();
        }
        if (source.skip(".")) {
            return new Fragment(".", 1, false, false, Extent.ANY_CHARACTER);
        }
        Optional<CharacterClass> set = source.skip("[")
                ? Optional.of(CharacterClass.readBracket(source, has(options, RegexOptions.STOP_AT_NEWLINE)))
                : CharacterClass.readEscape(source);
        return set.map(found -> new Fragment(
                        "[" + found.members() + "]", 1, found.wordsOnly(), found.wordsOnly(), Extent.ANY_CHARACTER))
                .orElseGet(() -> Fragment.of(source.skip("\\") ? source.readEscapedCharacter() : source.next()));
    }

    private Fragment group() {
        if (source.skip("?=") || source.skip("?!") || source.skip("?<=") || source.skip("?<!")) {
            throw SqlException.unsupported("lookahead or lookbehind in a regular expression");
        }
        if (++depth > MAX_DEPTH) {
            throw tooComplex();
        }
        String opening = source.skip("?:") ? "(?:" : "(";
        Fragment inner = alternatives();
        if (!source.skip(")")) {
            throw unbalanced();
        }
        depth--;
        return new Fragment(
                opening + inner.text + ")", inner.steps + 2, inner.startsWord, inner.endsWord, inner.extent);
    }

    private boolean atQuantifier() {
        return source.peek() == '*' || source.peek() == '+' || source.peek() == '?' || source.startsWith("{", '0', '9');
    }

    /** Repeats an atom. A quantifier's own preference outranks those within the atom, unless it is a plain count. */
    private Fragment quantified(Fragment atom, Preference beforeAtom) {
        int symbol = source.next();
        int least = symbol == '{' ? readCount() : symbol == '+' ? 1 : 0;
        boolean plainCount = symbol == '{' && !source.skip(",");
        boolean bounded = symbol == '?' || plainCount || (symbol == '{' && source.startsWith("", '0', '9'));
        int most = symbol == '?' ? 1 : bounded && !plainCount ? readCount() : least;
        if (symbol == '{' && (!source.skip("}") || most < least)) {
            throw invalid(
                    source.peek() == END && most >= least ? "braces {} not balanced" : "invalid repetition count(s)");
        }
        boolean reluctant = source.skip("?");
        if (beforeAtom == Preference.NONE && !plainCount) {
            preference = reluctant ? Preference.SHORTEST : Preference.LONGEST;
        }
        String inner = reluctant && least == most && bounded ? atom.text.replace(GREEDY, "?") : atom.text;
        String text = inner + "{" + least + "," + (bounded ? most : "") + "}" + (reluctant ? "?" : GREEDY);
        return new Fragment(
                text,
                checkSteps((atom.steps + 1) * Math.max(1, most)),
                least > 0 && atom.startsWord,
                least > 0 && atom.endsWord,
                atom.extent.repeated(bounded ? most : Landmark.UNBOUNDED));
    }

    private int readCount() {
        int count = source.readNumber(10, 1, Integer.MAX_VALUE);
        if (count > MAX_REPETITION) {
            throw invalid("invalid repetition count(s)");
        }
        return count;
    }

    /** RE2 has one boundary for both ends of a word, which is the right one only if a word must be on the proper side. */
    private static String boundary(boolean besideWord) {
        if (!besideWord) {
            throw SqlException.unsupported("\\m or \\M beside anything but word characters")
                    .withHint("Use \\y, which matches at either end of a word.");
        }
        return "\\b";
    }

    private static long checkSteps(long steps) {
        if (steps > MAX_STEPS) {
            throw tooComplex();
        }
        return steps;
    }

    private static SqlException tooComplex() {
        return invalid("regular expression is too complex");
    }

    private static SqlException unbalanced() {
        return invalid("parentheses () not balanced");
    }

    /**
     * A translated part of a pattern.
     *
     * @param steps about how many instructions it compiles to
     * @param startsWord whether all that it matches starts with a word character
     * @param endsWord whether all that it matches ends with one
     */
    private record Fragment(String text, long steps, boolean startsWord, boolean endsWord, Extent extent) {
        Fragment {
            checkSteps(steps);
        }

        static Fragment of(int character) {
            boolean word = RegexSource.isWordCharacter(character);
            return new Fragment(RegexSource.literal(character), 1, word, word, Extent.of(character));
        }
    }

    private enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /** What matches between characters. */
    private enum Constraint {
        LINE_START("^", "^"),
        LINE_END("$", "$"),
        TEXT_START("\\A", "\\A"),
        TEXT_END("\\Z", "\\z"),
        BOUNDARY("\\y", "\\b"),
        NO_BOUNDARY("\\Y", "\\B"),
        START_OF_WORD(WORD_START, WORD_START),
        END_OF_WORD(WORD_END, WORD_END),
        BRACKETED_START_OF_WORD("[[:<:]]", WORD_START),
        BRACKETED_END_OF_WORD("[[:>:]]", WORD_END);

        private final String written;
        private final String translated;

        Constraint(String written, String translated) {
            this.written = written;
            this.translated = translated;
        }
    }
}
