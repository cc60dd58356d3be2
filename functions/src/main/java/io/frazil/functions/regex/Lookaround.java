package io.frazil.functions.regex;

import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Finds all the offsets at which the pattern of a lookaround matches, in one scan: forwards for where the matches of a
 * lookbehind end, and backwards for where those of a lookahead start.
 */
final class Lookaround {
    private final Subject subject;
    private final boolean behind;
    private final Dfa scanner;
    private final BitSet matches;
    private final IntPredicate note = this::note;

    Lookaround(Node.Look look, Automata automata) {
        subject = automata.subject();
        behind = look.behind();
        scanner = behind
                ? automata.forwards(automata.forward().span(look.body()), Goal.ANYWHERE)
                : automata.backwards(automata.backward().span(look.body()), Goal.ANYWHERE);
        matches = subject.lookMatches(look.number());
    }

    /** For a new text, after the lookarounds within this one. */
    void settle() {
        matches.clear();
        scanner.scan(behind ? 0 : subject.length(), behind ? subject.length() : 0, false, note);
    }

    private boolean note(int offset) {
        matches.set(offset);
        return true;
    }
}
