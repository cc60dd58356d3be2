package io.frazil.core.state;

import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Sorts the entries of a run without moving them. Comparing two keys would miss the processor's cache twice, so eight
 * bytes of each key at a time are copied beside its number, and those are sorted by radix.
 */
public final class EntryOrder {
    private static final int RADIX = 256;
    private static final int MOST_INSERTED = 32;
    /** Keys that agree in more bytes than this are compared whole, which also bounds the recursion. */
    private static final int MOST_RADIX_BYTES = 64;

    private final EntryRun run;
    private final int[] order;
    private final long[] words;
    private final int[] spareOrder;
    private final long[] spareWords;

    private EntryOrder(EntryRun run, int[] order) {
        this.run = run;
        this.order = order;
        words = new long[order.length];
        spareOrder = new int[order.length];
        spareWords = new long[order.length];
    }

    /** The entry numbers by unsigned key. The sort is stable, and linear for a run that is in order already. */
    public static int[] byKey(EntryRun run) {
        int[] order = new int[run.size()];
        Arrays.setAll(order, entry -> entry);
        for (int entry = 1; entry < order.length; entry++) {
            if (compareKeys(run, entry - 1, entry) > 0) {
                new EntryOrder(run, order).sort(0, order.length, 0);
                break;
            }
        }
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

    /** Sorts a range whose keys, padded with zeros, agree in their first {@code depth} bytes. */
    private void sort(int from, int to, int depth) {
        if (depth >= MOST_RADIX_BYTES) {
            mergeSort(from, to);
            return;
        }
        for (int at = from; at < to; at++) {
            words[at] = wordOf(order[at], depth);
        }
        sortByWords(from, to);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                sort(start, end, depth + Long.BYTES);
            }
        }
    }

    private long wordOf(int entry, int depth) {
        byte[] page = run.page(entry);
        int start = run.keyOffset(entry) + depth;
        int length = run.keyLength(entry) - depth;
        if (length >= Long.BYTES) {
            return Bytes.longAt(page, start);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (page[start + i] & 0xffL) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return word;
    }

    /** Deals a range out by the highest eight bits in which its words differ, and then sorts each pile. */
    private void sortByWords(int from, int to) {
        if (to - from <= MOST_INSERTED) {
            insertionSort(from, to);
            return;
        }
        long differing = 0;
        for (int at = from; at < to; at++) {
            differing |= words[at] ^ words[from];
        }
        if (differing == 0) {
            return;
        }
        int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
        int start = from;
        for (int end : deal(from, to, shift)) {
            if (end - start > 1) {
                sortByWords(start, end);
            }
            start = end;
        }
    }

    /** Returns where each pile ends. */
    private int[] deal(int from, int to, int shift) {
        int[] next = new int[RADIX];
        for (int at = from; at < to; at++) {
            next[(int) (words[at] >>> shift) & (RADIX - 1)]++;
        }
        for (int pile = 0, start = from; pile < RADIX; pile++) {
            int size = next[pile];
            next[pile] = start;
            start += size;
        }
        for (int at = from; at < to; at++) {
            int place = next[(int) (words[at] >>> shift) & (RADIX - 1)]++;
            spareWords[place] = words[at];
            spareOrder[place] = order[at];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareOrder, from, order, from, to - from);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            int entry = order[next];
            int at = next;
            for (; at > from && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
                words[at] = words[at - 1];
                order[at] = order[at - 1];
            }
            words[at] = word;
            order[at] = entry;
        }
    }

    private void mergeSort(int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(from, middle);
        mergeSort(middle, to);
        System.arraycopy(order, from, spareOrder, from, middle - from);
        int right = middle;
        for (int left = from, out = from; left < middle; out++) {
            boolean takeRight = right < to && compareKeys(run, order[right], spareOrder[left]) < 0;
            order[out] = takeRight ? order[right++] : spareOrder[left++];
        }
    }
}
