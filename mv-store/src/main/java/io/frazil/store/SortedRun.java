package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Immutable changes with distinct keys. It is sorted by the first thread that reads it. */
final class SortedRun {
    private static final int MOST_SORTED_AT_ONCE = 4096;
    private static final int LOOK_AHEAD = 64;

    private final EntryRun entries;
    private volatile int @Nullable [] order;

    SortedRun(EntryRun entries) {
        this.entries = entries;
    }

    /** One run with the effect of {@code runs}, which are given newest first. */
    static SortedRun merge(List<SortedRun> runs, Combining combining) {
        EntryRun merged = new EntryRun();
        try (Layer cursor = MergedLayers.changes(runs, combining)) {
            while (cursor.next()) {
                if (cursor.isDeletion()) {
                    merged.delete(cursor.key().array(), 0, cursor.key().length());
                } else {
                    merged.put(cursor.key(), cursor.value());
                }
            }
        }
        return new SortedRun(merged);
    }

    /**
     * Looks for a key in {@code runs}, which are given newest first.
     *
     * @param value receives the value, if the key is present
     */
    static Presence find(List<SortedRun> runs, Bytes key, Bytes value) {
        for (int i = 0; i < runs.size(); i++) {
            Presence presence = runs.get(i).find(key, value);
            if (presence != Presence.UNKNOWN) {
                return presence;
            }
        }
        return Presence.UNKNOWN;
    }

    /** What some changes say of a key. */
    enum Presence {
        PRESENT,
        DELETED,
        UNKNOWN
    }

    int size() {
        return entries.size();
    }

    /** Whether it can be read without first taking long to sort it, or waiting for a thread that does. */
    boolean isReady() {
        return order != null || entries.size() <= MOST_SORTED_AT_ONCE;
    }

    long memoryBytes() {
        return entries.memoryBytes() + (long) Integer.BYTES * entries.size();
    }

    Layer scan(KeyRange range) {
        int[] sorted = order();
        int from = firstAtLeast(sorted, range.from, range.from.length);
        int to = range.to == null ? sorted.length : firstAtLeast(sorted, range.to, range.to.length);
        return new Cursor(sorted, from, Math.max(from, to), range.descending);
    }

    private Presence find(Bytes key, Bytes value) {
        int[] sorted = order();
        int at = firstAtLeast(sorted, key.array(), key.length());
        if (at == sorted.length || EntryOrder.compareKey(entries, sorted[at], key.array(), 0, key.length()) != 0) {
            return Presence.UNKNOWN;
        }
        int entry = sorted[at];
        if (entries.isDeletion(entry)) {
            return Presence.DELETED;
        }
        entries.readValue(entry, value);
        return Presence.PRESENT;
    }

    private int firstAtLeast(int[] sorted, byte[] key, int length) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (EntryOrder.compareKey(entries, sorted[middle], key, 0, length) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int[] order() {
        int[] sorted = order;
        return sorted != null ? sorted : sort();
    }

    private synchronized int[] sort() {
        int[] sorted = order;
        if (sorted == null) {
            sorted = EntryOrder.byKey(entries);
            order = sorted;
        }
        return sorted;
    }

    private final class Cursor implements Layer {
        private final Bytes key = new Bytes();
        private final Bytes value = new Bytes();
        private final int[] sorted;
        private final boolean descending;
        private int from;
        private int to;
        private int entry;

        @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the reads of lookAhead.
        private int lookedAhead;

        Cursor(int[] sorted, int from, int to, boolean descending) {
            this.sorted = sorted;
            this.from = from;
            this.to = to;
            this.descending = descending;
        }

        @Override
        public boolean next() {
            if (from == to) {
                return false;
            }
            if (!descending && from % LOOK_AHEAD == 0) {
                lookAhead();
            }
            entry = sorted[descending ? --to : from++];
            entries.readKey(entry, key);
            return true;
        }

        /** Entries lie in the order they were added. These reads miss the cache together, instead of one by one. */
        private void lookAhead() {
            int sum = 0;
            for (int at = from; at < Math.min(to, from + LOOK_AHEAD); at++) {
                sum += entries.keyLength(sorted[at]);
            }
            lookedAhead = sum;
        }

        @Override
        public Bytes key() {
            return key;
        }

        @Override
        public Bytes value() {
            return entries.readValue(entry, value);
        }

        @Override
        public boolean isDeletion() {
            return entries.isDeletion(entry);
        }

        @Override
        public void close() {}
    }
}
