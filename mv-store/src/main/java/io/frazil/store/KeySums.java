package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds up the weights of equal keys: in memory while they fit, and beyond that in a temporary space. */
final class KeySums {
    private final WeightedKeys recent = new WeightedKeys();
    private final long chunkBytes;
    private final Supplier<TemporaryCounts> newOverflow;
    private @Nullable TemporaryCounts overflow;
    private @Nullable SortedRun sums;

    KeySums(long chunkBytes, Supplier<TemporaryCounts> newOverflow) {
        this.chunkBytes = chunkBytes;
        this.newOverflow = newOverflow;
    }

    void add(Bytes key, long weight) {
        recent.add(key, weight);
    }

    /** Spills, if too much is in memory. */
    void relieveMemory() {
        if (recent.memoryBytes() > chunkBytes) {
            if (overflow == null) {
                overflow = newOverflow.get();
            }
            overflow.add(recent.drain());
        }
    }

    /** The keys whose weights do not cancel, in order, with their sums. Nothing may be added until {@link #clear}. */
    Layer scan() {
        if (sums == null) {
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
        sums = null;
        if (overflow != null) {
            overflow.close();
            overflow = null;
        }
    }
}
