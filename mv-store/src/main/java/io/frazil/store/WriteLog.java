package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;

/** Puts and deletions in the order they were made, with a hash index that finds a key's entries from the newest back. */
final class WriteLog {
    static final int NONE = -1;

    private final EntryRun entries = new EntryRun();
    /** The newest entry of each key, by open addressing. */
    private int[] slots = emptySlots(8);
    /** For each entry, the one before it with the same key. */
    private int[] earlier = new int[4];

    private int keys;

    EntryRun entries() {
        return entries;
    }

    long memoryBytes() {
        return entries.memoryBytes() + (long) Integer.BYTES * (slots.length + earlier.length);
    }

    void put(Bytes key, Bytes value) {
        entries.put(key, value);
        index(key);
    }

    void delete(Bytes key) {
        entries.delete(key.array(), 0, key.length());
        index(key);
    }

    /** The newest entry for {@code key} among the first {@code count}, or {@link #NONE}. */
    int newest(Bytes key, int count) {
        int entry = slots[slotOf(key.array(), 0, key.length())];
        while (entry >= count) {
            entry = earlier[entry];
        }
        return entry;
    }

    /** Whether an entry is the first for its key. */
    boolean isFirst(int entry) {
        return earlier[entry] == NONE;
    }

    Bytes key(int entry, Bytes target) {
        return target.set(entries.page(entry), entries.keyOffset(entry), entries.keyLength(entry));
    }

    /** Reads the value of an entry, or returns false for a deletion. */
    boolean value(int entry, Bytes target) {
        if (entries.isDeletion(entry)) {
            return false;
        }
        target.set(entries.page(entry), entries.valueOffset(entry), entries.valueLength(entry));
        return true;
    }

    private void index(Bytes key) {
        int entry = entries.size() - 1;
        if (entry == earlier.length) {
            earlier = Arrays.copyOf(earlier, 2 * entry);
        }
        int slot = slotOf(key.array(), 0, key.length());
        earlier[entry] = slots[slot];
        slots[slot] = entry;
        if (earlier[entry] == NONE && 2 * ++keys > slots.length) {
            int[] old = slots;
            slots = emptySlots(2 * old.length);
            for (int kept : old) {
                if (kept != NONE) {
                    slots[slotOf(entries.page(kept), entries.keyOffset(kept), entries.keyLength(kept))] = kept;
                }
            }
        }
    }

    private int slotOf(byte[] key, int offset, int length) {
        long hash = length;
        for (int i = 0; i < length; i++) {
            hash = (hash ^ key[offset + i]) * 0x9e3779b97f4a7c15L;
        }
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
        while (slots[slot] != NONE && EntryOrder.compareKey(entries, slots[slot], key, offset, length) != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static int[] emptySlots(int count) {
        int[] empty = new int[count];
        Arrays.fill(empty, NONE);
        return empty;
    }
}
