package io.frazil.functions.regex;

import io.frazil.core.bytes.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Divides a text among the rounds of a repetition, from left to right, by what the body prefers. The groups are those of
 * the last round. A round is empty only if the least count needs it, or the whole text is.
 */
final class RepeatSplitter implements Splitter {
    /** For a round that may have to be undone. This also bounds the memory of such rounds. */
    private static final int STEPS_FOR_A_KEPT_ROUND = 256;

    private static final int STEPS_FOR_A_ROUND = 8;

    private final Node.Repeat repeat;
    private final Splitters splitters;
    private final Subject subject;
    private final Traits traits;
    private final Splitter body;
    private final Cut.Head head;
    private final Dfa bodyForwards;

    /** For the end of each round, as far as they have been needed and differ. */
    private final List<Cut> cuts = new ArrayList<>();

    private final IntList starts = new IntList();

    RepeatSplitter(Node.Repeat repeat, Splitters splitters) {
        this.repeat = repeat;
        this.splitters = splitters;
        Automata automata = splitters.automata();
        subject = automata.subject();
        traits = Traits.of(repeat.body());
        body = splitters.of(repeat.body());
        head = new Cut.Head(automata.forward().span(repeat.body()), Extent.of(repeat.body()), traits.prefersShortest());
        bodyForwards = automata.forwards(head.forward(), Goal.ANCHORED);
    }

    @Override
    public boolean split(int from, int to) {
        if (from == to && repeat.least() == 0) {
            if (!traits.prefersShortest() && bodyForwards.first(from, to) == to && !body.split(from, to)) {
                subject.clearGroups(traits);
            }
            return true;
        }
        return traits.refersBack() ? splitEveryRound(from, to) : splitLastRound(from, to);
    }

    private boolean splitLastRound(int from, int to) {
        int start = from;
        for (int round = 0; ; round++) {
            subject.spend(STEPS_FOR_A_ROUND);
            int end = cutAfter(round).best(start, to, false);
            if (end == to) {
                return body.split(start, to);
            }
            start = end;
        }
    }

    private boolean splitEveryRound(int from, int to) {
        starts.truncate(0);
        int start = from;
        int tried = Dfa.NONE;
        while (start < to || starts.size() < repeat.least()) {
            subject.spend(STEPS_FOR_A_KEPT_ROUND);
            subject.clearGroups(traits);
            Cut cut = cutAfter(starts.size());
            boolean mayBeEmpty = starts.size() < repeat.least();
            int end = tried == Dfa.NONE ? cut.best(start, to, mayBeEmpty) : cut.next(start, to, mayBeEmpty, tried);
            if (end == Dfa.NONE) {
                if (starts.isEmpty()) {
                    return false;
                }
                tried = start;
                start = starts.removeLast();
            } else if (body.split(start, end)) {
                starts.add(start);
                start = end;
                tried = Dfa.NONE;
            } else {
                tried = end;
            }
        }
        return true;
    }

    /** Rounds count from 0. */
    private Cut cutAfter(int round) {
        int done = Math.min(round + 1, repeat.copies());
        if (cuts.size() < done) {
            Extent left = done == repeat.most() ? Extent.NOTHING : Extent.ANY;
            cuts.add(splitters.cut(head, new Cut.Rest(program -> program.remainder(repeat, done), left)));
        }
        return cuts.get(done - 1);
    }
}
