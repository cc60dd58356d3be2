package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;

/**
 * A Bloom filter of the keys that a state has evicted, at two to four bytes each, so that a key which has never been seen
 * costs no read. It grows by adding tables of twice the size. Past its share of the budget it gives up, and says that any
 * key may be cold, as it does before it has been {@linkplain #restart started}.
 */
final class EvictedKeys {
    private static final int SHARE_OF_BUDGET = 32;
    private static final int KEYS_PER_WORD = 4;
    private static final int FIRST_WORDS = 16;
    private static final int BITS_PER_KEY = 6;
    private static final int BIT_NUMBER_BITS = 6;

    private final MemoryBudget budget;
    private final List<long[]> tables = new ArrayList<>();
    private boolean complete;
    private long room;
    private long bytes;

    EvictedKeys(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Starts again, at a time when no key is only cold. */
    void restart() {
        giveUp();
        complete = true;
    }

    /** Frees the memory. */
    void giveUp() {
        budget.add(-bytes);
        bytes = 0;
        room = 0;
        tables.clear();
        complete = false;
    }

    boolean mayContain(int hash) {
        long bits = bitsOf(hash);
        for (int i = tables.size() - 1; i >= 0; i--) {
            long[] table = tables.get(i);
            if ((table[hash & (table.length - 1)] & bits) == bits) {
                return true;
            }
        }
        return !complete;
    }

    /** Makes sure of room for some more keys, so that one large eviction fills one table and not many. */
    void expect(int keys) {
        if (!complete || room >= keys) {
            return;
        }
        long words = Math.max(FIRST_WORDS, Long.highestOneBit(Math.max(bytes / Long.BYTES, keys / KEYS_PER_WORD)) << 1);
        if (bytes + words * Long.BYTES > budget.limit() / SHARE_OF_BUDGET) {
            giveUp();
            return;
        }
        tables.add(new long[Math.toIntExact(words)]);
        room = words * KEYS_PER_WORD;
        bytes += words * Long.BYTES;
        budget.add(words * Long.BYTES);
    }

    /** Adds a key that was {@linkplain #expect expected}. */
    void add(int hash) {
        if (!mayContain(hash)) {
            long[] table = tables.get(tables.size() - 1);
            table[hash & (table.length - 1)] |= bitsOf(hash);
            room--;
        }
    }

    private static long bitsOf(int hash) {
        long choices = hash * 0x9e3779b97f4a7c15L;
        long bits = 0;
        for (int i = 1; i <= BITS_PER_KEY; i++) {
            bits |= 1L << (choices >>> (Long.SIZE - i * BIT_NUMBER_BITS));
        }
        return bits;
    }
}
