package io.frazil.functions.regex;

import io.frazil.functions.regex.Program.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the automata of one pattern, and bounds the memory of their states: when it is full, all start afresh. */
final class Automata {
    private static final int MAX_BYTES = 2 << 20;

    private final RegexParser.Tree tree;
    private final Subject subject;
    private final Alphabet alphabet;
    private final Stepper forward;
    private final List<Dfa> all = new ArrayList<>();
    private @Nullable Stepper backward;
    private long bytes;

    Automata(RegexParser.Tree tree, Subject subject) {
        this.tree = tree;
        this.subject = subject;
        Program program = new Program(tree, true);
        alphabet = new Alphabet(program);
        forward = new Stepper(program, alphabet, subject);
    }

    Subject subject() {
        return subject;
    }

    Alphabet alphabet() {
        return alphabet;
    }

    Program forward() {
        return forward.program();
    }

    Program backward() {
        return backwardStepper().program();
    }

    /** An automaton for a span of {@link #forward()}. */
    Dfa forwards(Span span, Goal goal) {
        return add(new Dfa(this, forward, span, goal, CharacterSet.ALL));
    }

    /** An anchored automaton for a span, which passes over the ends of matches at which {@code rest} cannot go on. */
    Dfa forwardsBefore(Span span, Span rest) {
        Set<CharacterSet> followers = new HashSet<>();
        forward().collectFirstSets(rest, constraint -> true, followers);
        return add(new Dfa(this, forward, span, Goal.ANCHORED, CharacterSet.union(followers)));
    }

    /** An automaton for a span of {@link #backward()}. */
    Dfa backwards(Span span, Goal goal) {
        return add(new Dfa(this, backwardStepper(), span, goal, CharacterSet.ALL));
    }

    void grew(int moreBytes) {
        bytes += moreBytes;
    }

    /** Returns whether the states were dropped. */
    boolean forgetIfFull() {
        return forgetIfAbove(MAX_BYTES);
    }

    boolean forgetIfAbove(int allowedBytes) {
        if (bytes <= allowedBytes) {
            return false;
        }
        all.forEach(Dfa::forget);
        bytes = 0;
        return true;
    }

    private Stepper backwardStepper() {
        if (backward == null) {
            backward = new Stepper(new Program(tree, false), alphabet, subject);
        }
        return backward;
    }

    private Dfa add(Dfa dfa) {
        all.add(dfa);
        return dfa;
    }
}
