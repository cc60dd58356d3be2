package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds up the weights of equal keys: in memory while they fit, and beyond that in a temporary space. */
final class KeySums {
    private final WeightedKeys recent = new WeightedKeys();
    private final ChunkLimit limit;
    private final Supplier<TemporaryCounts> newOverflow;
    private @Nullable TemporaryCounts overflow;
    private @Nullable SortedRun sums;

    KeySums(ChunkLimit limit, Supplier<TemporaryCounts> newOverflow) {
        this.limit = limit;
        this.newOverflow = newOverflow;
    }

    void add(Bytes key, long weight) {
        recent.add(key, weight);
    }

    /** Spills, if too much is in memory. */
    void relieveMemory() {
        if (limit.isReachedAt(recent.memoryBytes())) {
            if (overflow == null) {
                overflow = newOverflow.get();
            }
            limit.clear();
            overflow.add(recent.drain());
        }
    }

    /** The keys whose weights do not cancel, in order, with their sums. Nothing may be added until {@link #clear}. */
    Layer scan() {
        if (sums == null) {
            limit.clear();
            EntryRun rest = recent.drain();
            sums = new SortedRun(rest);
            if (overflow != null) {
                overflow.add(rest);
            }
        }
        return overflow == null ? sums.scan(KeyRange.ALL) : overflow.scan();
    }

    /** Forgets what was scanned or spilled. */
    void clear() {
        limit.clear();
        sums = null;
        if (overflow != null) {
            overflow.close();
            overflow = null;
        }
    }
}
