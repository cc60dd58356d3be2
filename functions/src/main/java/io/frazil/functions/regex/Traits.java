package io.frazil.functions.regex;

import io.frazil.functions.regex.Node.Preference;
import java.util.List;

/**
 * What decides how a part of a pattern shares a match with its neighbors.
 *
 * @param mixed whether both preferences occur in it
 * @param firstGroup the lowest number of a group in it, which is above {@code lastGroup} if there is none
 * @param refersBack whether it has a back reference
 */
record Traits(Preference preference, boolean mixed, int firstGroup, int lastGroup, boolean refersBack) {
    static final Traits NONE = preferring(Preference.NONE);

    static Traits of(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return NONE.thenAll(sequence.parts());
        } else if (node instanceof Node.Choice choice) {
            return preferring(Preference.LONGEST).thenAll(choice.branches());
        } else if (node instanceof Node.Repeat repeat) {
            return preferring(repeat.preference()).then(of(repeat.body()));
        } else if (node instanceof Node.Group group) {
            return new Traits(Preference.NONE, false, group.number(), group.number(), false).then(of(group.body()));
        } else if (node instanceof Node.BackReference) {
            return new Traits(Preference.NONE, false, Integer.MAX_VALUE, 0, true);
        }
        return NONE;
    }

    /** The first preference is that of the whole. */
    Traits then(Traits next) {
        boolean conflicts =
                preference != Preference.NONE && next.preference != Preference.NONE && preference != next.preference;
        return new Traits(
                preference == Preference.NONE ? next.preference : preference,
                mixed || next.mixed || conflicts,
                Math.min(firstGroup, next.firstGroup),
                Math.max(lastGroup, next.lastGroup),
                refersBack || next.refersBack);
    }

    boolean prefersShortest() {
        return preference == Preference.SHORTEST;
    }

    /** Whether it matters how the text that it matches is divided within it. */
    boolean needsSplitting() {
        return firstGroup <= lastGroup || refersBack;
    }

    /** Whether it takes its share of a match as one piece, however many parts it has. */
    boolean isPlain() {
        return !mixed && !needsSplitting();
    }

    private static Traits preferring(Preference preference) {
        return new Traits(preference, false, Integer.MAX_VALUE, 0, false);
    }

    private Traits thenAll(List<Node> nodes) {
        Traits all = this;
        for (Node node : nodes) {
            all = all.then(of(node));
        }
        return all;
    }
}
