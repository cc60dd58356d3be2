package io.frazil.functions.regex;

import static io.frazil.functions.regex.RegexOptions.ANCHOR_AT_NEWLINE;
import static io.frazil.functions.regex.RegexOptions.IGNORE_CASE;
import static io.frazil.functions.regex.RegexOptions.RE2;
import static io.frazil.functions.regex.RegexSource.END;
import static io.frazil.functions.regex.RegexSource.invalid;

import io.frazil.functions.regex.Node.Preference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses one of PostgreSQL's advanced regular expressions by recursive descent. */
final class RegexParser {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_REPETITION = 255;
    private static final int MAX_RE2_REPETITION = 1000;

    private static final List<String> LOOKAROUNDS = List.of("(?=", "(?!", "(?<=", "(?<!");
    private static final Map<String, Constraint> CONSTRAINTS = Map.of(
            "\\A", Constraint.TEXT_START,
            "\\Z", Constraint.TEXT_END,
            "\\m", Constraint.WORD_START,
            "\\M", Constraint.WORD_END,
            "[[:<:]]", Constraint.WORD_START,
            "[[:>:]]", Constraint.WORD_END,
            "\\y", Constraint.WORD_BOUNDARY,
            "\\Y", Constraint.NO_WORD_BOUNDARY);
    private static final Map<String, Constraint> RE2_CONSTRAINTS =
            Map.of("\\z", Constraint.TEXT_END, "\\b", Constraint.WORD_BOUNDARY, "\\B", Constraint.NO_WORD_BOUNDARY);

    private final RegexSource source;
    private final SetParser sets;
    private final Map<Integer, Node.Group> closedGroups = new HashMap<>();
    private final List<Node.Look> looks = new ArrayList<>();
    private int groups;
    private int pieces;
    private int depth;
    private boolean inLook;

    private RegexParser(String pattern, int options) {
        source = new RegexSource(pattern, options);
        sets = new SetParser(source);
    }

    /** A whole pattern, with its number of groups and its lookarounds in the order of their numbers. */
    record Tree(Node root, int groups, List<Node.Look> looks) {}

    static Tree parse(String pattern, int options) {
        RegexParser parser = new RegexParser(pattern, options);
        parser.source.readLeadingOptions();
        Node root = parser.choice();
        if (parser.source.peek() != END) {
            throw unbalanced();
        }
        return new Tree(root, parser.groups, parser.looks);
    }

    private Node choice() {
        List<Node> branches = new ArrayList<>();
        do {
            countPiece();
            branches.add(sequence());
        } while (source.skip("|"));
        return branches.size() == 1 ? branches.get(0) : new Node.Choice(branches);
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        while (hasPiece()) {
            countPiece();
            parts.add(piece());
        }
        return parts.size() == 1 ? parts.get(0) : new Node.Sequence(parts);
    }

    private boolean hasPiece() {
        source.skipIgnored();
        return source.peek() != END && (source.isQuoting() || (source.peek() != '|' && source.peek() != ')'));
    }

    private Node piece() {
        Node constraint = source.isQuoting() ? null : constraint();
        if (constraint != null && !source.has(RE2)) {
            return constraint;
        }
        Node atom = constraint != null ? constraint : atom();
        source.skipIgnored();
        return isAtQuantifier() ? quantified(atom) : atom;
    }

    private @Nullable Node constraint() {
        if (source.skip("^")) {
            return new Node.Check(source.has(ANCHOR_AT_NEWLINE) ? Constraint.LINE_START : Constraint.TEXT_START);
        }
        if (source.skip("$")) {
            return new Node.Check(source.has(ANCHOR_AT_NEWLINE) ? Constraint.LINE_END : Constraint.TEXT_END);
        }
        for (String opening : LOOKAROUNDS) {
            if (source.skip(opening)) {
                return look(opening.contains("<"), opening.contains("!"));
            }
        }
        Node check = checkAmong(CONSTRAINTS);
        return check == null && source.has(RE2) ? checkAmong(RE2_CONSTRAINTS) : check;
    }

    private @Nullable Node checkAmong(Map<String, Constraint> spellings) {
        for (Map.Entry<String, Constraint> spelling : spellings.entrySet()) {
            if (source.skip(spelling.getKey())) {
                return new Node.Check(spelling.getValue());
            }
        }
        return null;
    }

    private Node look(boolean behind, boolean negated) {
        boolean wasInLook = inLook;
        inLook = true;
        Node body = enclosed(source.options());
        inLook = wasInLook;
        Node.Look look = new Node.Look(looks.size(), behind, negated, body);
        looks.add(look);
        return look;
    }

    private Node atom() {
        if (source.isQuoting()) {
            return new Node.OneOf(sets.read());
        }
        if (isAtQuantifier()) {
            throw invalid("quantifier operand invalid");
        }
        if (source.peek() == '(') {
            return parenthesized();
        }
        int referred = source.readBackReference(groups);
        if (referred == 0) {
            return new Node.OneOf(sets.read());
        }
        Node.Group group = closedGroups.get(referred);
        if (group == null || inLook) {
            throw invalid("invalid backreference number");
        }
        return new Node.BackReference(group, source.has(IGNORE_CASE));
    }

    /** Within a lookaround, no parentheses capture. */
    private Node parenthesized() {
        int outerOptions = source.options();
        if (source.skip("(?:") || source.skipRe2Flags(':')) {
            return enclosed(outerOptions);
        }
        source.next();
        if (source.has(RE2) && (source.skip("?P<") || source.skip("?<"))) {
            source.readUntil(">", "invalid name of a group");
        }
        if (inLook) {
            return enclosed(outerOptions);
        }
        int number = ++groups;
        Node.Group group = new Node.Group(number, enclosed(outerOptions));
        closedGroups.put(number, group);
        return group;
    }

    /** Reads up to a closing parenthesis and past it. */
    private Node enclosed(int outerOptions) {
        if (++depth > MAX_DEPTH) {
            throw RegexSource.tooComplex();
        }
        Node inner = choice();
        if (!source.skip(")")) {
            throw unbalanced();
        }
        depth--;
        source.restore(outerOptions);
        return inner;
    }

    private boolean isAtQuantifier() {
        int next = source.peek();
        return !source.isQuoting() && (next == '*' || next == '+' || next == '?' || source.isAtBounds());
    }

    private Node quantified(Node atom) {
        return switch (source.next()) {
            case '*' -> new Node.Repeat(atom, 0, Node.Repeat.UNBOUNDED, preference());
            case '+' -> new Node.Repeat(atom, 1, Node.Repeat.UNBOUNDED, preference());
            case '?' -> new Node.Repeat(atom, 0, 1, preference());
            default -> bounded(atom);
        };
    }

    /** A plain count has no preference of its own, even with a question mark. */
    private Node bounded(Node atom) {
        int least = count(0);
        boolean isPlainCount = !source.skip(",");
        int most = isPlainCount ? least : count(Node.Repeat.UNBOUNDED);
        if (source.peek() == END) {
            throw invalid("braces {} not balanced");
        }
        if (most < least || !source.skip("}")) {
            throw invalidCount();
        }
        Preference written = preference();
        return most == 0
                ? new Node.Sequence(List.of())
                : new Node.Repeat(atom, least, most, isPlainCount ? Preference.NONE : written);
    }

    private int count(int ifAbsent) {
        source.skipSpace();
        if (!source.startsWith("", '0', '9')) {
            return ifAbsent;
        }
        int count = source.readNumber(10, 1, Integer.MAX_VALUE);
        if (count > (source.has(RE2) ? MAX_RE2_REPETITION : MAX_REPETITION)) {
            throw invalidCount();
        }
        source.skipSpace();
        return count;
    }

    private Preference preference() {
        return source.skip("?") ? Preference.SHORTEST : Preference.LONGEST;
    }

    private void countPiece() {
        if (++pieces > Program.MAX_NODES) {
            throw RegexSource.tooComplex();
        }
    }

    private static RuntimeException invalidCount() {
        return invalid("invalid repetition count(s)");
    }

    private static RuntimeException unbalanced() {
        return invalid("parentheses () not balanced");
    }
}
