package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/** Records chained by key, newest first. It is not a state: it is never stored, and its owner keeps it small. */
public final class KeyChains {
    /** The link at the end of a chain. */
    public static final int END = -1;

    private static final int HEADER = 2 * Integer.BYTES;

    private final KeyTable keys = new KeyTable();
    /** Each record follows the link to the one before it, and its own length. */
    private final Bytes records = new Bytes();

    private int[] newest = {};

    public void add(KeyBatch batch, int row, Bytes record) {
        int key = find(batch, row);
        if (key == KeyTable.NONE) {
            key = keys.add(batch.array(), batch.offset(row), batch.length(row), batch.hash(row));
            if (key >= newest.length) {
                newest = Arrays.copyOf(newest, 2 * key + 8);
            }
            newest[key] = END;
        }
        int link = records.length();
        records.appendInt(newest[key]).appendInt(record.length()).append(record);
        newest[key] = link;
    }

    /** The link to the newest record with a row's key, or {@link #END}. */
    public int first(KeyBatch batch, int row) {
        int key = find(batch, row);
        return key == KeyTable.NONE ? END : newest[key];
    }

    /** The keys are numbered from 0. */
    public int keyCount() {
        return keys.size();
    }

    /** Replaces the content of {@code target} with a key, and returns the link to its newest record. */
    public int first(int key, Bytes target) {
        keys.appendKey(key, target.clear());
        return newest[key];
    }

    /** Points {@code reader} at a record, and returns the next link. */
    public int read(int link, ByteReader reader) {
        reader.reset(records.array(), link + HEADER, Bytes.intAt(records.array(), link + Integer.BYTES));
        return Bytes.intAt(records.array(), link);
    }

    /** Forgets everything, and keeps the memory for the next records. */
    public void clear() {
        // In this order, the table gives out the numbers from 0 again.
        for (int key = keys.size() - 1; key >= 0; key--) {
            keys.remove(key);
        }
        records.clear();
    }

    public int recordBytes() {
        return records.length();
    }

    private int find(KeyBatch batch, int row) {
        return keys.find(batch.array(), batch.offset(row), batch.length(row), batch.hash(row));
    }
}
