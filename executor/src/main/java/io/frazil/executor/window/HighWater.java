package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.KeyGroups;
import io.frazil.executor.state.OrderedCursor;

/**
 * The greatest distance that a call's argument has ever asked for, in any partition of a key group. It bounds how far
 * a change can reach, so it affects the cost of a sweep and never its results.
 */
final class HighWater {
    private final Partition partition;
    private final OrderedCursor stored;
    private final Bytes onlyEntry = new Bytes(0);

    HighWater(Partition partition) {
        this.partition = partition;
        stored = partition.upkeep().newState().newCursor();
    }

    /** Raises the mark to at least this distance, and returns it. */
    long raise(long distance) {
        long mark = stored.openKeyGroup(KeyGroups.of(partition.key())).first() ? stored.count() : 0;
        return distance > mark ? stored.add(onlyEntry, distance - mark) : mark;
    }
}
