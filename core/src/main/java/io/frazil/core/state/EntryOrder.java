package io.frazil.core.state;

import java.util.Arrays;

/** Sorts the entries of a run without moving them. */
public final class EntryOrder {
    private EntryOrder() {}

    /** The entry numbers by unsigned key. The sort is stable, and linear for a run that is in order already. */
    public static int[] byKey(EntryRun run) {
        int[] order = new int[run.size()];
        Arrays.setAll(order, entry -> entry);
        sort(run, order, new int[(order.length + 1) / 2], 0, order.length);
        return order;
    }

    public static int compareKeys(EntryRun run, int first, int second) {
        return compareKey(run, first, run.page(second), run.keyOffset(second), run.keyLength(second));
    }

    public static int compareKey(EntryRun run, int entry, byte[] key, int offset, int length) {
        int start = run.keyOffset(entry);
        return Arrays.compareUnsigned(
                run.page(entry), start, start + run.keyLength(entry), key, offset, offset + length);
    }

    private static void sort(EntryRun run, int[] order, int[] scratch, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(run, order, scratch, from, middle);
        sort(run, order, scratch, middle, to);
        if (compareKeys(run, order[middle - 1], order[middle]) <= 0) {
            return;
        }
        int leftSize = middle - from;
        System.arraycopy(order, from, scratch, 0, leftSize);
        int right = middle;
        for (int left = 0, out = from; left < leftSize; out++) {
            boolean takeRight = right < to && compareKeys(run, order[right], scratch[left]) < 0;
            order[out] = takeRight ? order[right++] : scratch[left++];
        }
    }
}
