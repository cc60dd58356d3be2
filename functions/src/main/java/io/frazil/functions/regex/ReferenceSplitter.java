package io.frazil.functions.regex;

import io.frazil.core.value.Utf8;

/** Checks that a text is what a group matched, from {@code least} to {@code most} times. It fails if the group is unset. */
record ReferenceSplitter(Node.BackReference reference, int least, int most, Subject subject) implements Splitter {
    private static final int STEPS_FOR_A_CHARACTER = 4;

    @Override
    public boolean split(int from, int to) {
        int start = subject.startOf(reference.group().number());
        int end = subject.endOf(reference.group().number());
        if (start == end) {
            return start >= 0 && from == to;
        }
        int rounds = 0;
        int original = start;
        int at = from;
        while (at < to && areAlike(subject.characterAt(original), subject.characterAt(at))) {
            at += Utf8.width(subject.bytes()[at]);
            original += Utf8.width(subject.bytes()[original]);
            if (original == end) {
                original = start;
                rounds++;
            }
        }
        subject.spend(STEPS_FOR_A_CHARACTER * (at - from + 1L));
        return at == to && original == start && rounds >= least && rounds <= most;
    }

    private boolean areAlike(int one, int other) {
        return one == other || (reference.ignoresCase() && Character.toLowerCase(one) == Character.toLowerCase(other));
    }
}
