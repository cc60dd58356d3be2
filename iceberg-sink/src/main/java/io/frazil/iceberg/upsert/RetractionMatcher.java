package io.frazil.iceberg.upsert;

import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * For each of some numbered keys, the insertions that have not been retracted yet. A key has one, or two for a moment,
 * unless it is not unique. They are linked lists in flat arrays, whose nodes are reused.
 */
final class RetractionMatcher {
    /** What {@link #retract} gives for a row that was inserted before the first change. */
    static final long NO_INSERTION = -1;

    /** Matching takes time for each row of a key, so a key that is far from unique is refused at once. */
    private static final int MAX_ROWS_OF_A_KEY = 1024;

    /** Node 0 is never used, and ends a list. */
    private static final int END = 0;

    private final int[] heads;
    private long[] fingerprints = new long[16];
    private long[] places = new long[16];
    private int[] next = new int[16];
    private int unused = 1;
    private int freed = END;

    RetractionMatcher(int keys) {
        heads = new int[keys];
    }

    void insert(int key, long fingerprint, long place) {
        int node = freed;
        if (node == END) {
            node = unused++;
        } else {
            freed = next[node];
        }
        if (node == next.length) {
            fingerprints = Arrays.copyOf(fingerprints, 2 * node);
            places = Arrays.copyOf(places, 2 * node);
            next = Arrays.copyOf(next, 2 * node);
        }
        fingerprints[node] = fingerprint;
        places[node] = place;
        next[node] = heads[key];
        heads[key] = node;
    }

    /** Takes away an insertion of the same row, and returns its place. */
    long retract(int key, long fingerprint, Bytes keyForm) {
        int previous = END;
        int passed = 0;
        for (int node = heads[key]; node != END; node = next[node]) {
            if (fingerprints[node] == fingerprint) {
                if (previous == END) {
                    heads[key] = next[node];
                } else {
                    next[previous] = next[node];
                }
                next[node] = freed;
                freed = node;
                return places[node];
            }
            if (++passed > MAX_ROWS_OF_A_KEY) {
                throw new DuplicateKey(keyForm);
            }
            previous = node;
        }
        return NO_INSERTION;
    }
}
