package io.frazil.executor.sort;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import org.jspecify.annotations.Nullable;

/**
 * Entries waiting to be sorted, whose values start with their weights. If only the first rows are needed, it drops the
 * others whenever it has doubled, and from then on turns away the keys that are too great.
 */
final class SortBuffer {
    private static final int FEWEST_TO_TRIM = 1024;

    private final long rowsNeeded;
    private final boolean withTies;
    private EntryRun entries = new EntryRun();
    private long trimAt;
    private @Nullable Bytes lastNeededKey;

    SortBuffer(long rowsNeeded, boolean withTies) {
        this.rowsNeeded = rowsNeeded;
        this.withTies = withTies;
        trimAt = Math.max(FEWEST_TO_TRIM, 2 * Math.min(rowsNeeded, Integer.MAX_VALUE));
    }

    boolean admits(Bytes key) {
        if (lastNeededKey == null) {
            return true;
        }
        int order = key.compareContent(lastNeededKey);
        return order < 0 || (order == 0 && withTies);
    }

    void add(Bytes key, Bytes value) {
        entries.put(key, value);
        if (entries.size() >= trimAt) {
            trim();
        }
    }

    /** Includes the room that sorting takes. */
    long memoryBytes() {
        return entries.memoryBytes() + (long) Long.BYTES * entries.size();
    }

    /** The entries in order, which leaves this buffer empty. */
    EntryCursor takeSorted() {
        EntryRun taken = entries;
        entries = new EntryRun();
        return new SortedEntries(taken, EntryOrder.byKey(taken));
    }

    private void trim() {
        ByteReader reader = new ByteReader();
        EntryCursor sorted = takeSorted();
        long rows = 0;
        while (sorted.next() && (rows < rowsNeeded || admits(sorted.key()))) {
            entries.put(sorted.key(), sorted.value());
            rows += reader.reset(sorted.value()).readVarint();
            if (rows >= rowsNeeded) {
                lastNeededKey = new Bytes().set(sorted.key());
            }
        }
        trimAt = Math.max(trimAt, 2L * entries.size());
    }

    private static final class SortedEntries implements EntryCursor {
        private final EntryRun run;
        private final int[] order;
        private final Bytes key = new Bytes();
        private final Bytes value = new Bytes();
        private int position;

        SortedEntries(EntryRun run, int[] order) {
            this.run = run;
            this.order = order;
        }

        @Override
        public boolean next() {
            if (position == order.length) {
                return false;
            }
            int entry = order[position++];
            key.set(run.page(entry), run.keyOffset(entry), run.keyLength(entry));
            value.set(run.page(entry), run.valueOffset(entry), run.valueLength(entry));
            return true;
        }

        @Override
        public Bytes key() {
            return key;
        }

        @Override
        public Bytes value() {
            return value;
        }

        @Override
        public void close() {}
    }
}
