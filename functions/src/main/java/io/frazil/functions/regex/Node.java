package io.frazil.functions.regex;

import java.util.List;

/** A part of a parsed pattern. Parts are told apart by identity, so no instance is at two places of a tree. */
sealed interface Node {
    /** One character of a set. */
    record OneOf(CharacterSet set) implements Node {}

    record Check(Constraint constraint) implements Node {}

    /** Lookahead or lookbehind, numbered from 0 so that inner ones come first. */
    record Look(int number, boolean behind, boolean negated, Node body) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    record Choice(List<Node> branches) implements Node {}

    /**
     * A quantified part.
     *
     * @param most at least 1, or {@link #UNBOUNDED}
     * @param preference that of the quantifier itself
     */
    record Repeat(Node body, int least, int most, Preference preference) implements Node {
        static final int UNBOUNDED = Integer.MAX_VALUE;

        /** How many times the body is written out. If there is no bound, the last copy loops. */
        int copies() {
            return most == UNBOUNDED ? Math.max(1, least) : most;
        }
    }

    /** Parentheses that capture, numbered from 1. */
    record Group(int number, Node body) implements Node {}

    record BackReference(Group group, boolean ignoresCase) implements Node {}

    /** Which of the texts that a part could match it takes. */
    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }
}
