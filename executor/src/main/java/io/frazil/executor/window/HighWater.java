package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;

/**
 * The greatest distance that a call's argument has ever asked for, in any partition. It bounds how far a change can
 * reach, so it affects the cost of a sweep and never its results.
 */
final class HighWater {
    private final OrderedCursor stored;
    private final Bytes onlyEntry = new Bytes(0);

    HighWater(Partition partition) {
        stored = partition.upkeep().newState().newCursor();
    }

    /** Raises the mark to at least this distance, and returns it. */
    long raise(long distance) {
        long mark = stored.first() ? stored.count() : 0;
        return distance > mark ? stored.add(onlyEntry, distance - mark) : mark;
    }
}
