package io.frazil.iceberg.scan;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.MemoryBudget;
import java.util.Arrays;

/** The greatest rank that each of some keys has been given. Any number of threads may read it while none writes. */
final class KeyRanks implements AutoCloseable {
    /** The rank of a key that has been given none. */
    static final long NONE = Long.MIN_VALUE;

    /** The most memory that a key takes besides its bytes. */
    static final int BYTES_PER_KEY = 40;

    private final MemoryBudget budget;
    private final Bytes keys = new Bytes();

    /** By hash, one more than the number of a key, or 0. At most half are used. */
    private int[] slots = new int[32];

    private int[] starts = new int[17];
    private long[] ranks = new long[16];
    private int size;
    private long charged;

    KeyRanks(MemoryBudget budget) {
        this.budget = budget;
    }

    static int hash(byte[] key, int from, int to) {
        long hash = 0;
        for (int i = from; i < to; i++) {
            hash = (hash + key[i] + 1) * 0x9e3779b97f4a7c15L;
        }
        return (int) (((hash ^ (hash >>> 29)) * 0xbf58476d1ce4e5b9L) >>> Integer.SIZE);
    }

    long rank(Bytes key) {
        int entry = slots[slotOf(key.array(), 0, key.length())];
        return entry == 0 ? NONE : ranks[entry - 1];
    }

    void raise(Bytes key, long rank) {
        if (size == ranks.length) {
            grow();
        }
        int slot = slotOf(key.array(), 0, key.length());
        if (slots[slot] != 0) {
            ranks[slots[slot] - 1] = Math.max(rank, ranks[slots[slot] - 1]);
            return;
        }
        ranks[size] = rank;
        starts[++size] = keys.append(key).length();
        slots[slot] = size;
    }

    @Override
    public void close() {
        budget.add(-charged);
        charged = 0;
    }

    private int slotOf(byte[] key, int from, int to) {
        int mask = slots.length - 1;
        int slot = hash(key, from, to) & mask;
        while (slots[slot] != 0
                && !Arrays.equals(keys.array(), starts[slots[slot] - 1], starts[slots[slot]], key, from, to)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        long needed = 2L * keys.length() + (long) BYTES_PER_KEY * size;
        if (needed > budget.limit()) {
            throw new SqlException(
                            SqlState.OUT_OF_MEMORY, "the keys of an Iceberg table's deletes do not fit in memory")
                    .withHint("Compact the table, or give the server more --memory.");
        }
        budget.add(needed - charged);
        charged = needed;
        ranks = Arrays.copyOf(ranks, 2 * size);
        starts = Arrays.copyOf(starts, 2 * size + 1);
        slots = new int[4 * size];
        for (int entry = 0; entry < size; entry++) {
            slots[slotOf(keys.array(), starts[entry], starts[entry + 1])] = entry + 1;
        }
    }
}
