package io.frazil.functions.regex;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Divides a text among the parts of a sequence, from left to right. Neighbors that have no groups, and do not differ in
 * what they prefer, take their share together.
 */
final class SequenceSplitter implements Splitter {
    private static final int STEPS_FOR_A_PIECE = 8;

    private final Subject subject;

    /** Up to the last piece that needs splitting. */
    private final Piece[] pieces;

    /** Where each piece starts, and the last ends. */
    private final int[] bounds;

    /** The cut is absent at the end of the sequence. */
    private record Piece(
            Traits traits, Splitter splitter, @Nullable Cut cut) {}

    private record Run(Node first, Node last, Traits traits, Extent extent) {}

    SequenceSplitter(List<Node> parts, Splitters splitters) {
        subject = splitters.automata().subject();
        Program forward = splitters.automata().forward();
        List<Run> runs = runsOf(parts);
        int count = runs.size();
        while (!runs.get(count - 1).traits.needsSplitting()) {
            count--;
        }
        pieces = new Piece[count];
        bounds = new int[count + 1];
        Node last = parts.get(parts.size() - 1);
        Cut.Rest rest = null;
        for (int i = runs.size() - 1; i >= 0; i--) {
            Run run = runs.get(i);
            if (i < count) {
                Cut.Head head =
                        new Cut.Head(forward.span(run.first, run.last), run.extent, run.traits.prefersShortest());
                pieces[i] =
                        new Piece(run.traits, splitters.of(run.first), rest == null ? null : splitters.cut(head, rest));
            }
            rest = new Cut.Rest(
                    program -> program.span(run.first, last),
                    rest == null ? run.extent : run.extent.then(rest.extent()));
        }
    }

    @Override
    public boolean split(int from, int to) {
        bounds[0] = from;
        boolean again = false;
        int index = 0;
        while (index >= 0 && index < pieces.length) {
            subject.spend(STEPS_FOR_A_PIECE);
            Piece piece = pieces[index];
            int start = bounds[index];
            int end;
            if (again) {
                subject.clearGroups(piece.traits);
                end = piece.cut == null ? Dfa.NONE : piece.cut.next(start, to, true, bounds[index + 1]);
            } else {
                end = piece.cut == null ? to : piece.cut.best(start, to, true);
            }
            bounds[index + 1] = end;
            again = end == Dfa.NONE || !piece.splitter.split(start, end);
            index += end == Dfa.NONE ? -1 : again ? 0 : 1;
        }
        return index >= 0;
    }

    private static List<Run> runsOf(List<Node> parts) {
        List<Run> runs = new ArrayList<>();
        for (Node part : parts) {
            Run run = new Run(part, part, Traits.of(part), Extent.of(part));
            Run open = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (open != null && open.traits.then(run.traits).isPlain()) {
                runs.set(
                        runs.size() - 1,
                        new Run(open.first, part, open.traits.then(run.traits), open.extent.then(run.extent)));
            } else {
                runs.add(run);
            }
        }
        return runs;
    }
}
