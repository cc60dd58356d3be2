package io.frazil.functions.regex;

import io.frazil.functions.regex.Program.Span;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds where one part of a pattern, the head, ends in a text that it matches together with the rest. */
final class Cut {
    private final Head head;
    private final Rest rest;
    private final Automata automata;
    private final Subject subject;
    private final Marks marks;
    private final IntPredicate isSecondCandidate = this::isSecondCandidate;
    private final IntPredicate fits = this::fits;
    private @Nullable Dfa headForwards;
    private @Nullable Dfa restBackwards;

    // What the predicates go by during a scan.
    private int lowest;
    private int candidate;

    record Head(Span forward, Extent extent, boolean prefersShortest) {}

    /** The function finds it in a program of either direction. */
    record Rest(Function<Program, Span> span, Extent extent) {}

    Cut(Head head, Rest rest, Automata automata, Marks marks) {
        this.head = head;
        this.rest = rest;
        this.automata = automata;
        this.marks = marks;
        subject = automata.subject();
    }

    /** The end that the head prefers. There must be one. */
    int best(int from, int to, boolean mayBeEmpty) {
        if (head.extent.isFixed()) {
            return from + (int) head.extent.least();
        }
        if (rest.extent.isFixed()) {
            return to - (int) rest.extent.least();
        }
        lowest = mayBeEmpty ? from : from + 1;
        candidate = Dfa.NONE;
        // Mostly the character that follows rules out all ends but one, and the rest need not be read.
        boolean isMarked = restBackwards != null && marks.areOf(restBackwards, from, to);
        if (!isMarked && headForwards().scan(from, to, true, isSecondCandidate) == Dfa.NONE) {
            return candidate;
        }
        return search(from, to, to);
    }

    /** The end that the head prefers next after one that was tried, or {@link Dfa#NONE}. */
    int next(int from, int to, boolean mayBeEmpty, int tried) {
        if (head.extent.isFixed() || rest.extent.isFixed() || tried == (head.prefersShortest ? to : from)) {
            return Dfa.NONE;
        }
        lowest = head.prefersShortest ? tried + 1 : mayBeEmpty ? from : from + 1;
        return search(from, head.prefersShortest ? to : subject.previous(tried), to);
    }

    private int search(int from, int highest, int to) {
        if (restBackwards == null) {
            restBackwards = automata.backwards(rest.span.apply(automata.backward()), Goal.ANCHORED);
        }
        marks.find(restBackwards, from, to);
        return headForwards().scan(from, highest, head.prefersShortest, fits);
    }

    private Dfa headForwards() {
        if (headForwards == null) {
            headForwards = automata.forwardsBefore(head.forward, rest.span.apply(automata.forward()));
        }
        return headForwards;
    }

    private boolean fits(int offset) {
        return offset >= lowest && marks.contains(offset);
    }

    private boolean isSecondCandidate(int offset) {
        if (offset < lowest) {
            return false;
        }
        boolean isSecond = candidate != Dfa.NONE;
        candidate = offset;
        return isSecond;
    }
}
