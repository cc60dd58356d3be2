package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.bytes.IntList;
import java.util.function.IntConsumer;

/** Gives keys dense numbers, and uses those of removed keys again. Open addressing with linear probing. */
final class KeyTable {
    static final int NONE = -1;

    /** A table of fewer slots stays in the processor's cache. */
    private static final int PREFETCH_SLOTS = 1 << 14;

    private final ByteSlots keys = new ByteSlots();
    private final IntList vacant = new IntList();
    /** A hash in the high half and the key's number plus one in the low half, or 0. */
    private long[] slots = new long[8];

    private int size;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the reads of prefetch.
    private long prefetched;

    int size() {
        return size;
    }

    int find(Bytes key) {
        return find(key.array(), 0, key.length(), KeyHash.of(key));
    }

    int find(byte[] key, int offset, int length, int hash) {
        int mask = slots.length - 1;
        for (int at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
            long slot = slots[at];
            if (hashOf(slot) == hash && keys.contentEquals(numberOf(slot), key, offset, length)) {
                return numberOf(slot);
            }
        }
        return NONE;
    }

    /** Adds a key that is absent. */
    int add(byte[] key, int offset, int length, int hash) {
        if (size >= slots.length - slots.length / 3 - 1) {
            grow();
        }
        int number = vacant.isEmpty() ? size : vacant.removeLast();
        size++;
        keys.set(number, key, offset, length);
        insert(((long) hash << 32) | (number + 1));
        return number;
    }

    void remove(int number) {
        ByteReader key = key(number);
        int mask = slots.length - 1;
        int hole = KeyHash.of(key.array(), key.position(), key.remaining()) & mask;
        while (numberOf(slots[hole]) != number) {
            hole = (hole + 1) & mask;
        }
        for (int at = (hole + 1) & mask; slots[at] != 0; at = (at + 1) & mask) {
            int distanceFromHome = (at - hashOf(slots[at])) & mask;
            if (distanceFromHome >= ((at - hole) & mask)) {
                slots[hole] = slots[at];
                hole = at;
            }
        }
        slots[hole] = 0;
        keys.reset(number);
        vacant.add(number);
        size--;
    }

    /** A shared reader, valid until the next call on this table. */
    ByteReader key(int number) {
        return keys.get(number);
    }

    /** One more than the greatest number ever given. The key of a number that is not in use is empty. */
    int numberLimit() {
        return size + vacant.size();
    }

    Bytes appendKey(int number, Bytes out) {
        keys.save(number, out);
        return out;
    }

    /** Reads what finding these keys will read, in loops whose cache misses do not wait for each other. */
    void prefetch(KeyBatch batch) {
        if (slots.length < PREFETCH_SLOTS) {
            return;
        }
        int mask = slots.length - 1;
        long sum = 0;
        for (int row = 0; row < batch.size(); row++) {
            sum += slots[batch.hash(row) & mask];
        }
        for (int row = 0; row < batch.size(); row++) {
            long slot = slots[batch.hash(row) & mask];
            if (slot != 0 && hashOf(slot) == batch.hash(row)) {
                ByteReader key = key(numberOf(slot));
                sum += key.hasRemaining() ? key.readByte() : 0;
            }
        }
        prefetched = sum;
    }

    void forEachHash(IntConsumer action) {
        for (long slot : slots) {
            if (slot != 0) {
                action.accept(hashOf(slot));
            }
        }
    }

    long memoryBytes() {
        return keys.memoryBytes() + vacant.memoryBytes() + (long) Long.BYTES * slots.length;
    }

    private static int hashOf(long slot) {
        return (int) (slot >>> 32);
    }

    private static int numberOf(long slot) {
        return (int) slot - 1;
    }

    private void insert(long slot) {
        int mask = slots.length - 1;
        int at = hashOf(slot) & mask;
        while (slots[at] != 0) {
            at = (at + 1) & mask;
        }
        slots[at] = slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long slot : old) {
            if (slot != 0) {
                insert(slot);
            }
        }
    }
}
