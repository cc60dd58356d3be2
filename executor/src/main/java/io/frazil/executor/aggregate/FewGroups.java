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

    FewGroups(int[] keyColumns) {
        this.keyColumns = keyColumns;
        rowWords = new long[2 * keyColumns.length][0];
        groupWords = new long[2 * keyColumns.length][MOST];
    }

    /** Gives each row its group, or {@link #MISSING}. */
    void find(Batch rows, int[] groups) {
        int size = rows.size();
        if (rowWords[0].length < size) {
            Arrays.setAll(rowWords, word -> new long[groups.length]);
        }
        for (int i = 0; i < keyColumns.length; i++) {
            ColumnWords.pairs(rows.column(keyColumns[i]), rowWords[2 * i], rowWords[2 * i + 1]);
        }
        if (keyColumns.length == 1) {
            findByOneColumn(groups, size);
            return;
        }
        for (int row = 0; row < size; row++) {
            int group = slots[slotOf(row)] - 1;
            for (int word = 0; word < rowWords.length && group != MISSING; word++) {
                group = groupWords[word][group] == rowWords[word][row] ? group : MISSING;
            }
            groups[row] = group;
        }
    }

    private void findByOneColumn(int[] groups, int size) {
        long[] first = rowWords[0];
        long[] second = rowWords[1];
        long[] firstOfGroup = groupWords[0];
        long[] secondOfGroup = groupWords[1];
        for (int row = 0; row < size; row++) {
            int group = slots[slotFor(mix(0, first[row], second[row]))] - 1;
            boolean found =
                    group != MISSING && firstOfGroup[group] == first[row] && secondOfGroup[group] == second[row];
            groups[row] = found ? group : MISSING;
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
        long hash = 0;
        for (int word = 0; word < rowWords.length; word += 2) {
            hash = mix(hash, rowWords[word][row], rowWords[word + 1][row]);
        }
        return slotFor(hash);
    }

    private static long mix(long hash, long first, long second) {
        return (Long.rotateLeft((hash + first) * GOLDEN_RATIO, 29) + second) * GOLDEN_RATIO;
    }

    private static int slotFor(long hash) {
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }
}
