package io.frazil.functions.regex;

import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The offsets from which a part of a pattern matches up to a given end. The last result is kept, for the next round. */
final class Marks {
    /** By distance from the end. */
    private final BitSet marked = new BitSet();

    private final IntPredicate mark = this::mark;
    private @Nullable Dfa scanner;
    private int start;
    private int end;

    boolean areOf(Dfa backwards, int from, int to) {
        return scanner == backwards && start <= from && end == to;
    }

    void find(Dfa backwards, int from, int to) {
        if (!areOf(backwards, from, to)) {
            scanner = backwards;
            start = from;
            end = to;
            marked.clear();
            backwards.scan(to, from, false, mark);
        }
    }

    boolean contains(int offset) {
        return marked.get(end - offset);
    }

    void forget() {
        scanner = null;
    }

    private boolean mark(int offset) {
        marked.set(end - offset);
        return true;
    }
}
