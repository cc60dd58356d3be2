package io.frazil.executor.state;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;

/** The keys of a batch's rows with their hashes, so that a state can overlap the cache misses of many lookups. */
public final class KeyBatch {
    private final KeyEncoder encoder;
    private final Bytes keys = new Bytes();
    private int[] offsets = {0};
    private int[] hashes = {};
    private int size;

    public KeyBatch(KeyEncoder encoder) {
        this.encoder = encoder;
    }

    /** Replaces the keys with those of {@code batch}. */
    public KeyBatch fill(Batch batch) {
        size = batch.size();
        if (size > hashes.length) {
            hashes = new int[Math.max(size, 2 * hashes.length)];
            offsets = new int[hashes.length + 1];
        }
        keys.clear();
        for (int row = 0; row < size; row++) {
            offsets[row + 1] = encoder.write(batch, row, keys).length();
        }
        for (int row = 0; row < size; row++) {
            hashes[row] = KeyHash.of(keys.array(), offset(row), length(row));
        }
        return this;
    }

    public int size() {
        return size;
    }

    /** Replaces the content of {@code target} with a row's key, and returns it. */
    public Bytes get(int row, Bytes target) {
        return target.set(keys.array(), offset(row), length(row));
    }

    byte[] array() {
        return keys.array();
    }

    int offset(int row) {
        return offsets[row];
    }

    int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    int hash(int row) {
        return hashes[row];
    }
}
