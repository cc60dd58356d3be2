package io.frazil.kafka.topic;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Where each partition of a topic starts, and who still needs records from before that. Thread-safe; never waits. */
public final class Holds {
    private final Set<Hold> holds = new HashSet<>();
    private volatile long[] starts;

    Holds(long[] starts) {
        this.starts = starts;
    }

    /** For a scan: keeps readable what is retained now, be it on the local disk or in the archive. */
    public synchronized Hold holdRetained() {
        return add(new Hold(starts, false));
    }

    /** For recovery: keeps on the local disk all that is there now. */
    public synchronized Hold holdLocal() {
        return add(new Hold(new long[0], true));
    }

    public synchronized boolean isEmpty() {
        return holds.isEmpty();
    }

    long start(int partition) {
        return at(starts, partition);
    }

    /** A copy of the starts of so many partitions. */
    long[] starts(int partitions) {
        return Arrays.copyOf(starts, partitions);
    }

    synchronized void moveStarts(long[] later) {
        starts = later;
    }

    /** The first offset that someone needs on the local disk, or {@link Long#MAX_VALUE}. */
    synchronized long firstHeld(int partition, boolean isArchived) {
        long first = Long.MAX_VALUE;
        for (Hold hold : holds) {
            if (hold.local || !isArchived) {
                first = Math.min(first, hold.offset(partition));
            }
        }
        return first;
    }

    private Hold add(Hold hold) {
        holds.add(hold);
        return hold;
    }

    private static long at(long[] offsets, int partition) {
        return partition < offsets.length ? offsets[partition] : 0;
    }

    /** Keeps the records from an offset in each partition on. */
    public final class Hold implements AutoCloseable {
        private final boolean local;
        private volatile long[] offsets;

        private Hold(long[] offsets, boolean local) {
            this.offsets = offsets;
            this.local = local;
        }

        public long offset(int partition) {
            return at(offsets, partition);
        }

        /** Lets go of what lies before these offsets, given by partition. */
        public void advance(long[] later) {
            offsets = later;
        }

        @Override
        public void close() {
            synchronized (Holds.this) {
                holds.remove(this);
            }
        }
    }
}
