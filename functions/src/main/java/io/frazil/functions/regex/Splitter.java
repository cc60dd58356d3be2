package io.frazil.functions.regex;

/** Divides the text that a part of a pattern matches among the groups in that part. */
@FunctionalInterface
interface Splitter {
    /** For a part without groups or back references. */
    Splitter NOTHING = (from, to) -> true;

    /**
     * Sets the part's groups, which must be unset, given that its automaton matches exactly this text. Returns false if its
     * back references do not, and may then leave some groups set.
     */
    boolean split(int from, int to);
}
