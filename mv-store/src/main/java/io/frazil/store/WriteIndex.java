package io.frazil.store;

import static io.frazil.store.WritePart.NONE;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;

/** A hash index that finds a key's entries in a run, from the newest back. */
final class WriteIndex {
    private static final int HASH_SHIFT = Integer.SIZE;

    private final EntryRun entries;

    /** By open addressing, the high half of each key's hash, and one more than its newest entry. */
    private long[] slots = new long[8];

    /** For each entry, the one before it with the same key. */
    private int[] earlier = new int[4];

    private int size;
    private int keys;

    /** Indexes the entries that the run has so far. */
    WriteIndex(EntryRun entries) {
        this.entries = entries;
        while (size < entries.size()) {
            addNext();
        }
    }

    static long hash(byte[] key, int offset, int length) {
        long hash = length;
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            hash = mix(hash ^ Bytes.longAt(key, offset + at));
        }
        long rest = 0;
        for (; at < length; at++) {
            rest = rest << 8 | (key[offset + at] & 0xff);
        }
        return mix(mix(hash ^ rest));
    }

    private static long mix(long value) {
        long product = value * 0x9e3779b97f4a7c15L;
        return product ^ (product >>> 32);
    }

    long memoryBytes() {
        return (long) Long.BYTES * slots.length + (long) Integer.BYTES * earlier.length;
    }

    /** Indexes the run's next entry. */
    void addNext() {
        int entry = size++;
        if (entry == earlier.length) {
            earlier = Arrays.copyOf(earlier, 2 * entry);
        }
        long hash = hash(entries.page(entry), entries.keyOffset(entry), entries.keyLength(entry));
        int slot = slotOf(hash, entries.page(entry), entries.keyOffset(entry), entries.keyLength(entry));
        earlier[entry] = entryAt(slot);
        slots[slot] = hash >>> HASH_SHIFT << HASH_SHIFT | (entry + 1);
        if (earlier[entry] == NONE && 2 * ++keys > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            Arrays.stream(old).filter(kept -> kept != 0).forEach(this::place);
        }
    }

    /** Forgets the newest entry, before the run does. */
    void removeLast() {
        int entry = --size;
        long hash = hash(entries.page(entry), entries.keyOffset(entry), entries.keyLength(entry));
        int slot = slotOf(hash, entries.page(entry), entries.keyOffset(entry), entries.keyLength(entry));
        if (earlier[entry] != NONE) {
            slots[slot] += earlier[entry] - entry;
            return;
        }
        keys--;
        slots[slot] = 0;
        for (slot = after(slot); slots[slot] != 0; slot = after(slot)) {
            long displaced = slots[slot];
            slots[slot] = 0;
            place(displaced);
        }
    }

    /** The newest entry for {@code key} among the first {@code count}, or {@link WritePart#NONE}. */
    int newest(Bytes key, int count) {
        int entry = entryAt(slotOf(hash(key.array(), 0, key.length()), key.array(), 0, key.length()));
        while (entry >= count) {
            entry = earlier[entry];
        }
        return entry;
    }

    private int slotOf(long hash, byte[] key, int offset, int length) {
        int slot = home(hash);
        while (slots[slot] != 0
                && ((slots[slot] ^ hash) >>> HASH_SHIFT != 0
                        || EntryOrder.compareKey(entries, entryAt(slot), key, offset, length) != 0)) {
            slot = after(slot);
        }
        return slot;
    }

    private void place(long content) {
        int slot = home(content);
        while (slots[slot] != 0) {
            slot = after(slot);
        }
        slots[slot] = content;
    }

    private int entryAt(int slot) {
        return (int) slots[slot] - 1;
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }

    private int after(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
