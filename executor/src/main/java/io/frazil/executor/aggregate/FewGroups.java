package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.ColumnWords;
import java.util.Arrays;

/**
 * The numbers of the first few groups, found by comparing words. A key column is two words, so only keys whose values are
 * short can be here. That spares most rows of a typical report the encoding and hashing of their key.
 */
final class FewGroups {
    static final int MISSING = -1;

    /** It holds the groups below this number. */
    static final int MOST = 256;

    private static final int SLOT_BITS = 11;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private final int[] keyColumns;

    /** For each word of the key, its value in each row of the batch, and in each group. */
    private final long[][] rowWords;

    private final long[][] groupWords;

    /** By hash, one more than the number of the last group that was added there, or 0. */
    private final short[] slots = new short[1 << SLOT_BITS];

    private long[] hashes = {};

    FewGroups(int[] keyColumns) {
        this.keyColumns = keyColumns;
        rowWords = new long[2 * keyColumns.length][0];
        groupWords = new long[2 * keyColumns.length][MOST];
    }

    /** Gives each row its group, or {@link #MISSING}. */
    void find(Batch rows, int[] groups) {
        int size = rows.size();
        if (hashes.length < size) {
            hashes = new long[groups.length];
            Arrays.setAll(rowWords, word -> new long[groups.length]);
        }
        Arrays.fill(hashes, 0, size, 0);
        for (int i = 0; i < keyColumns.length; i++) {
            long[] first = rowWords[2 * i];
            long[] second = rowWords[2 * i + 1];
            ColumnWords.pairs(rows.column(keyColumns[i]), first, second);
            for (int row = 0; row < size; row++) {
                long mixed = (hashes[row] + first[row]) * GOLDEN_RATIO;
                hashes[row] = (Long.rotateLeft(mixed, 29) + second[row]) * GOLDEN_RATIO;
            }
        }
        for (int row = 0; row < size; row++) {
            groups[row] = slots[slotOf(row)] - 1;
        }
        for (int word = 0; word < rowWords.length; word++) {
            long[] ofRows = rowWords[word];
            long[] ofGroups = groupWords[word];
            for (int row = 0; row < size; row++) {
                if (ofGroups[groups[row] & (MOST - 1)] != ofRows[row]) {
                    groups[row] = MISSING;
                }
            }
        }
    }

    /** Tells it the group of a row that the last {@link #find} has missed. */
    void add(int row, int group) {
        for (int word = 1; word < rowWords.length; word += 2) {
            if (rowWords[word][row] == ColumnWords.TOO_LONG) {
                return;
            }
        }
        if (group < MOST) {
            for (int word = 0; word < rowWords.length; word++) {
                groupWords[word][group] = rowWords[word][row];
            }
            slots[slotOf(row)] = (short) (group + 1);
        }
    }

    void clear() {
        Arrays.fill(slots, (short) 0);
    }

    private int slotOf(int row) {
        return (int) (hashes[row] >>> (Long.SIZE - SLOT_BITS));
    }
}
