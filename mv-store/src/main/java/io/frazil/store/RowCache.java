package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Small rows that point reads have lately fetched from RocksDB, where a lookup costs a third of a whole query. A row is
 * found only by readers of the {@link Base} that it came from, so nothing is ever invalidated. Each key has one slot, and
 * the last row put there stays. Thread-safe. RocksDB's own row cache cannot be used beside range deletions.
 */
final class RowCache {
    /** An entry is the base's task, the space's prefix and the key's length, then the key and the row. */
    private static final int HEADER = 2 * Long.BYTES + Integer.BYTES;

    private static final int SLOT_BYTES = 256;
    /** What is left of a slot's share after the array's own header and the reference to it. */
    private static final int LARGEST_ENTRY = SLOT_BYTES - 24;

    private static final int MOST_SLOTS = 1 << 22;

    private final AtomicReferenceArray<byte[]> slots;

    RowCache(long memoryBytes) {
        slots = new AtomicReferenceArray<>((int) Math.max(1, Math.min(MOST_SLOTS, memoryBytes / SLOT_BYTES)));
    }

    boolean get(long task, Space space, Bytes key, Bytes row) {
        byte[] entry = slots.get(slotOf(space, key));
        int rowStart = HEADER + key.length();
        if (entry == null
                || Bytes.longAt(entry, 0) != task
                || Bytes.longAt(entry, Long.BYTES) != space.prefix()
                || Bytes.intAt(entry, 2 * Long.BYTES) != key.length()
                || !Arrays.equals(entry, HEADER, rowStart, key.array(), 0, key.length())) {
            return false;
        }
        row.set(entry, rowStart, entry.length - rowStart);
        return true;
    }

    void put(long task, Space space, Bytes key, Bytes row) {
        int length = HEADER + key.length() + row.length();
        if (length <= LARGEST_ENTRY) {
            Bytes entry = new Bytes(length)
                    .appendLong(task)
                    .appendLong(space.prefix())
                    .appendInt(key.length());
            slots.set(slotOf(space, key), entry.append(key).append(row).array());
        }
    }

    private int slotOf(Space space, Bytes key) {
        return Math.floorMod(
                Long.hashCode(WriteIndex.hash(key.array(), 0, key.length()) + space.prefix()), slots.length());
    }
}
