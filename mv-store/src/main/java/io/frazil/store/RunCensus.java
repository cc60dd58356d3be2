package io.frazil.store;

import java.util.HashSet;
import java.util.Set;

/** Measures the changes that snapshots keep in memory. What several of them share is counted for the first. */
public final class RunCensus {
    private final Set<SortedRun> seen = new HashSet<>();

    /** The bytes that {@code snapshot} keeps besides those of the snapshots added before. */
    public long add(StoreSnapshot snapshot) {
        return snapshot.runs()
                .filter(seen::add)
                .mapToLong(SortedRun::memoryBytes)
                .sum();
    }
}
