package io.frazil.iceberg.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The snapshots of one table that readers hold, which must not expire. Thread-safe. */
public final class SnapshotPins {
    private final Map<Long, Integer> pins = new HashMap<>();

    public synchronized void pin(long snapshotId) {
        pins.merge(snapshotId, 1, Integer::sum);
    }

    public synchronized void unpin(long snapshotId) {
        pins.computeIfPresent(snapshotId, (id, count) -> count == 1 ? null : count - 1);
    }

    public synchronized Set<Long> pinned() {
        return Set.copyOf(pins.keySet());
    }
}
