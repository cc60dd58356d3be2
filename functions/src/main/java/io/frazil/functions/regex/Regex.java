package io.frazil.functions.regex;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Effort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A compiled regular expression and its search of one text at a time, for one thread. Offsets count bytes. Groups count
 * from 1, and group 0 is the whole match.
 */
public final class Regex {
    private static final int BYTES_KEPT_WHILE_IDLE = 128 << 10;

    private final RegexParser.Tree tree;
    private final Traits traits;
    private final Subject subject;
    private final Automata automata;
    private final Landmark landmark;
    private final FirstBytes firstBytes;
    private final boolean startsWithText;
    private final Dfa anchored;
    private final Dfa anywhere;
    private final Dfa leftmost;
    private final Lookaround[] lookarounds;
    private final IntPredicate isLonger = this::isLonger;
    private @Nullable Dfa backwards;
    private @Nullable Splitter splitter;
    private boolean isSplit;

    private Regex(RegexParser.Tree tree) {
        this.tree = tree;
        traits = Traits.of(tree.root());
        subject = new Subject(tree);
        automata = new Automata(tree, subject);
        landmark = Landmark.of(tree.root());
        Program program = automata.forward();
        Program.Span whole = program.span(tree.root());
        firstBytes = new FirstBytes(program, whole);
        List<CharacterSet> elsewhere = new ArrayList<>();
        startsWithText = !program.collectFirstSets(whole, constraint -> constraint != Constraint.TEXT_START, elsewhere)
                && elsewhere.isEmpty();
        anchored = automata.forwards(whole, Goal.ANCHORED);
        anywhere = startsWithText ? anchored : automata.forwards(whole, Goal.ANYWHERE);
        leftmost = automata.forwards(whole, traits.prefersShortest() ? Goal.LEFTMOST_SHORTEST : Goal.LEFTMOST_LONGEST);
        lookarounds = tree.looks().stream()
                .map(look -> new Lookaround(look, automata))
                .toArray(Lookaround[]::new);
    }

    /** Compiles a pattern with {@link RegexOptions}, or fails with SQLSTATE 2201B. */
    public static Regex compile(String pattern, int options) {
        return new Regex(RegexParser.parse(pattern, options));
    }

    public int groupCount() {
        return tree.groups();
    }

    /** The number of elements in the pattern, with repetitions written out. Its memory goes by this. */
    public int size() {
        return automata.forward().size();
    }

    /** Turns to a text, which must not change while it is searched. All work on it is spent from {@code effort}. */
    public Regex reset(Bytes text, Effort effort) {
        subject.reset(text, effort);
        for (Lookaround lookaround : lookarounds) {
            lookaround.settle();
        }
        return this;
    }

    /** Whether there is a match. This is quicker than {@link #find}, and does not say where. */
    public boolean occurs() {
        if (traits.refersBack()) {
            return find(0);
        }
        int start = earliestStart(0);
        return start >= 0 && anywhere.first(start, subject.length()) != Dfa.NONE;
    }

    /** Finds the first match that starts at {@code from} or later. Constraints still see the text before that. */
    public boolean find(int from) {
        int at = from;
        while (findCandidate(at)) {
            if (!traits.refersBack() || checkReferences()) {
                return true;
            }
            int start = subject.startOf(0);
            if (start == subject.length()) {
                break;
            }
            at = start + Utf8.width(subject.bytes()[start]);
        }
        return false;
    }

    /** Where a group of the last match starts, or -1 if it took no part. */
    public int startOf(int group) {
        splitFor(group);
        return subject.startOf(group);
    }

    public int endOf(int group) {
        splitFor(group);
        return subject.endOf(group);
    }

    /** Gives up most of the memory that searching has taken, for a time in which other patterns are used. */
    public void rest() {
        automata.forgetIfAbove(BYTES_KEPT_WHILE_IDLE);
    }

    private int earliestStart(int from) {
        int near = landmark.earliestStart(subject.bytes(), from, subject.length());
        if (startsWithText) {
            return near == 0 ? 0 : -1;
        }
        return near < 0 ? -1 : firstBytes.skip(subject.bytes(), near, subject.length());
    }

    /** Sets group 0 to the match of the automaton. That is mostly at the first place where one can be, which saves a scan. */
    private boolean findCandidate(int from) {
        int start = earliestStart(from);
        if (start < 0) {
            return false;
        }
        int end = anchored.scan(start, subject.length(), traits.prefersShortest(), null);
        if (end == Dfa.NONE) {
            end = startsWithText ? Dfa.NONE : leftmost.last(start, subject.length());
            if (end == Dfa.NONE) {
                return false;
            }
            if (backwards == null) {
                backwards = automata.backwards(automata.backward().span(tree.root()), Goal.ANCHORED);
            }
            start = backwards.last(end, start);
        }
        subject.setGroup(0, start, end);
        isSplit = false;
        return true;
    }

    /** Tries the ends that the automaton allows for the candidate's start, in the order of preference. */
    private boolean checkReferences() {
        int start = subject.startOf(0);
        while (!split()) {
            int end = subject.endOf(0);
            if (traits.prefersShortest()) {
                end = anchored.scan(start, subject.length(), true, isLonger);
            } else {
                end = end == start ? Dfa.NONE : anchored.last(start, subject.previous(end));
            }
            if (end == Dfa.NONE) {
                return false;
            }
            subject.setGroup(0, start, end);
        }
        return true;
    }

    private boolean isLonger(int end) {
        return end > subject.endOf(0);
    }

    private void splitFor(int group) {
        if (group > 0 && !isSplit) {
            split();
        }
    }

    private boolean split() {
        if (splitter == null) {
            splitter = new Splitters(automata).ofPattern(tree.root());
        }
        isSplit = splitter.split(subject.startOf(0), subject.endOf(0));
        return isSplit;
    }
}
