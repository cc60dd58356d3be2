package io.frazil.store;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;

/** Collects keys with weights, and adds up the weights of equal keys. */
final class WeightedKeys {
    private final Bytes weightBytes = new Bytes();
    private final ByteReader reader = new ByteReader();
    private EntryRun collected = new EntryRun();

    void add(Bytes key, long weight) {
        collected.put(key, weightBytes.clear().appendSignedVarint(weight));
    }

    long memoryBytes() {
        return collected.memoryBytes();
    }

    /** Starts again, and returns each key whose weights do not cancel with their sum, in order. */
    EntryRun drain() {
        EntryRun sums = new EntryRun();
        int[] order = EntryOrder.byKey(collected);
        long sum = 0;
        for (int i = 0; i < order.length; i++) {
            int entry = order[i];
            byte[] page = collected.page(entry);
            sum += reader.reset(page, collected.valueOffset(entry), collected.valueLength(entry))
                    .readSignedVarint();
            if (sum != 0 && (i + 1 == order.length || EntryOrder.compareKeys(collected, entry, order[i + 1]) != 0)) {
                weightBytes.clear().appendSignedVarint(sum);
                sums.put(
                        page,
                        collected.keyOffset(entry),
                        collected.keyLength(entry),
                        weightBytes.array(),
                        0,
                        weightBytes.length());
                sum = 0;
            }
        }
        collected = new EntryRun();
        return sums;
    }
}
