package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a state knows of the keys that it has evicted, so that a key which has never been seen costs no read. Before it has
 * been {@linkplain #restart started}, any key may be cold.
 *
 * <p>A key beyond the greatest is new, which settles most keys that are counters or times. For the others there is a Bloom
 * filter, at two to four bytes a key, which grows by adding tables of twice the size. Past its share of the budget it
 * crowds the last table, and gives up when that would seldom rule a key out.
 */
final class EvictedKeys {
    private static final int SHARE_OF_BUDGET = 32;
    private static final int KEYS_PER_WORD = 4;
    private static final int MOST_KEYS_PER_WORD = 16;
    private static final int GREATEST_BYTES = 64;
    private static final int FIRST_WORDS = 16;
    private static final int BITS_PER_KEY = 6;
    private static final int BIT_NUMBER_BITS = 6;

    private final MemoryBudget budget;
    private final List<long[]> tables = new ArrayList<>();
    /** The start of the greatest key. */
    private final Bytes greatest = new Bytes();

    private boolean isStarted;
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
        isStarted = true;
        greatest.clear();
    }

    /** Frees the filter's memory. */
    void giveUp() {
        budget.add(-bytes);
        bytes = 0;
        room = 0;
        tables.clear();
        complete = false;
    }

    boolean mayContain(byte[] key, int offset, int length, int hash) {
        return !(isStarted && isBeyondGreatest(key, offset, length)) && mayContain(hash);
    }

    void addAll(KeyTable keys) {
        for (int number = 0; isStarted && number < keys.numberLimit(); number++) {
            ByteReader key = keys.key(number);
            if (isBeyondGreatest(key.array(), key.position(), key.remaining())) {
                greatest.set(key.array(), key.position(), Math.min(key.remaining(), GREATEST_BYTES));
            }
        }
        expect(keys.size());
        keys.forEachHash(this::add);
    }

    private boolean isBeyondGreatest(byte[] key, int offset, int length) {
        int end = offset + Math.min(length, GREATEST_BYTES);
        return Arrays.compareUnsigned(key, offset, end, greatest.array(), 0, greatest.length()) > 0;
    }

    private boolean mayContain(int hash) {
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
    private void expect(int keys) {
        if (!complete || room >= keys) {
            return;
        }
        long words = Math.max(FIRST_WORDS, Long.highestOneBit(Math.max(bytes / Long.BYTES, keys / KEYS_PER_WORD)) << 1);
        if (bytes + words * Long.BYTES > budget.limit() / SHARE_OF_BUDGET) {
            long lastWords = tables.isEmpty() ? 0 : tables.get(tables.size() - 1).length;
            if (keys - room > lastWords * (MOST_KEYS_PER_WORD - KEYS_PER_WORD)) {
                giveUp();
            }
            return;
        }
        tables.add(new long[Math.toIntExact(words)]);
        room = words * KEYS_PER_WORD;
        bytes += words * Long.BYTES;
        budget.add(words * Long.BYTES);
    }

    /** Adds a key that was {@linkplain #expect expected}. */
    private void add(int hash) {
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
