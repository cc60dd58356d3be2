package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;

/** A stored number that every worker's copy of an operator sets alike, such as a watermark. The first stores it for all. */
public final class SharedNumber {
    private final OrderedCursor cursor;
    private final boolean stores;
    private final Bytes noKey = new Bytes(0);
    private final Bytes scratch = new Bytes();
    private long value;

    SharedNumber(OrderedCursor cursor, KeyGroups owned, long initial) {
        this.cursor = cursor.openKeyGroup((byte) 0);
        stores = owned.contain((byte) 0);
        value = cursor.first() ? cursor.value().readLong() : initial;
    }

    public long get() {
        return value;
    }

    public void set(long newValue) {
        value = newValue;
        if (stores) {
            cursor.put(noKey, scratch.clear().appendLong(value));
        }
    }
}
