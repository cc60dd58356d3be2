package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Changes in memory. While their keys arrive in order, as those of new row ids and of scans do, they need neither an
 * index nor a sort.
 */
final class WriteLog implements WritePart {
    private final EntryRun entries = new EntryRun();

    /** Null while the keys are in order. */
    private @Nullable WriteIndex index;

    private int @Nullable [] order;

    int size() {
        return entries.size();
    }

    @Override
    public long memoryBytes() {
        return entries.memoryBytes() + (index == null ? 0 : index.memoryBytes() + (long) Integer.BYTES * size());
    }

    void add(Bytes key, Bytes change) {
        if (index == null && compareLast(size(), key) > 0) {
            index = new WriteIndex(entries);
        }
        entries.put(key, change);
        if (index != null) {
            index.addNext();
        }
    }

    /** Forgets all but the first {@code count} changes. */
    void truncate(int count) {
        for (int left = size(); index != null && left > count; left--) {
            index.removeLast();
        }
        entries.truncate(count);
        order = null;
    }

    @Override
    public int newest(Bytes key, int count, Bytes change) {
        int entry = index == null ? search(key, count) : index.newest(key, count);
        if (entry != NONE) {
            entries.readValue(entry, change);
        }
        return entry;
    }

    private int search(Bytes key, int count) {
        int last = compareLast(count, key);
        if (last <= 0) {
            return last == 0 ? count - 1 : NONE;
        }
        // The least key above this one is the same with a zero after it.
        byte[] above = Arrays.copyOf(key.toArray(), key.length() + 1);
        int end = new InOrder(null, count).firstAtLeast(above, above.length);
        return compareLast(end, key) == 0 ? end - 1 : NONE;
    }

    /** Compares the last key of the first {@code count} with {@code key}. Having none is being below it. */
    private int compareLast(int count, Bytes key) {
        return count == 0 ? -1 : EntryOrder.compareKey(entries, count - 1, key.array(), 0, key.length());
    }

    /** It has no later changes, since a rollback may remove those while it is being read. */
    @Override
    public Sorted sorted(int count) {
        if (index == null) {
            return new InOrder(null, count);
        }
        if (order == null || order.length != count) {
            order = Arrays.stream(EntryOrder.byKey(entries))
                    .filter(entry -> entry < count)
                    .toArray();
        }
        return new InOrder(order, count);
    }

    private final class InOrder implements Sorted {
        private final int @Nullable [] byRank;
        private final int size;

        InOrder(int @Nullable [] byRank, int size) {
            this.byRank = byRank;
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int firstAtLeast(byte[] key, int length) {
            return Bisection.first(0, size, rank -> EntryOrder.compareKey(entries, entry(rank), key, 0, length) >= 0);
        }

        @Override
        public int read(int rank, Bytes key, Bytes change) {
            int entry = entry(rank);
            byte[] page = entries.page(entry);
            key.set(page, entries.keyOffset(entry), entries.keyLength(entry));
            change.set(page, entries.keyOffset(entry) + key.length(), entries.valueLength(entry));
            return entry;
        }

        private int entry(int rank) {
            return byRank == null ? rank : byRank[rank];
        }
    }
}
