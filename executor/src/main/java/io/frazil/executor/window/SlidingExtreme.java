package io.frazil.executor.window;

import io.frazil.core.form.ValueComparator;
import io.frazil.core.value.Cell;
import io.frazil.functions.Retraction;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The least or greatest value of a queue of rows, in constant amortized time. It keeps only the values that no later one
 * matches or beats, so the oldest of them is the best.
 */
final class SlidingExtreme {
    private static final class Candidate {
        final Cell value = new Cell();
        long row;
    }

    private final Aggregator aggregator;
    private final ValueComparator order;
    private final int sign;
    private final Deque<Candidate> candidates = new ArrayDeque<>();
    private final Deque<Candidate> spare = new ArrayDeque<>();
    private final Cell value = new Cell();
    private long added;
    private long removed;

    SlidingExtreme(Aggregator aggregator) {
        this.aggregator = aggregator;
        order = ValueComparator.of(aggregator.type());
        sign = aggregator.retraction() == Retraction.GREATEST ? 1 : -1;
    }

    void clear() {
        while (removed < added) {
            removeOldest();
        }
    }

    void add(RowCursor row) {
        if (aggregator.readCandidate(row, value)) {
            while (!candidates.isEmpty() && sign * order.compare(value, candidates.getLast().value) >= 0) {
                spare.push(candidates.removeLast());
            }
            Candidate candidate = spare.isEmpty() ? new Candidate() : spare.pop();
            candidate.value.set(value);
            candidate.row = added;
            candidates.addLast(candidate);
        }
        added++;
    }

    void removeOldest() {
        if (!candidates.isEmpty() && candidates.getFirst().row == removed) {
            spare.push(candidates.removeFirst());
        }
        removed++;
    }

    /** Null if no row has a value. Valid until the next change. */
    Cell best() {
        return candidates.isEmpty() ? value.setNull() : candidates.getFirst().value;
    }
}
