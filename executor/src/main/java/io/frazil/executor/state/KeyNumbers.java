package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/** Numbers keys from 0 as they first come. It is not a state: it is never stored, and its owner keeps it small. */
public final class KeyNumbers {
    private final KeyTable table = new KeyTable();

    public int size() {
        return table.size();
    }

    public int numberOf(Bytes key) {
        int hash = KeyHash.of(key);
        int number = table.find(key.array(), 0, key.length(), hash);
        return number != KeyTable.NONE ? number : table.add(key.array(), 0, key.length(), hash);
    }

    /** A shared reader, valid until the next call. */
    public ByteReader key(int number) {
        return table.key(number);
    }

    public long memoryBytes() {
        return table.memoryBytes();
    }
}
