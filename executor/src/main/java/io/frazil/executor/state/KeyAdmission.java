package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;

/**
 * Admits the keys of an ad-hoc operator until they have taken half of the memory that was free, and from then on only
 * those that it has admitted before. It goes by hashes, so the answer for a key never changes.
 */
public final class KeyAdmission {
    /** With fewer keys than this, it is not their number that takes the memory. */
    private static final int LEAST_KEYS = 4096;

    /** An operator may have this share of the budget, however much others have taken. */
    private static final int LEAST_SHARE = 64;

    private final MemoryBudget budget;
    private final Reservation reservation;
    private long mostUsedBytes = -1;
    private int[] slots = new int[16];
    private int size;
    private boolean full;

    public KeyAdmission(MemoryBudget budget, StateFactory states) {
        this.budget = budget;
        reservation = states.newReservation();
    }

    public boolean isFull() {
        return full;
    }

    /** Admits the keys of a batch, unless it is full or becomes so now. */
    public void offer(KeyBatch keys) {
        long used = budget.used();
        if (mostUsedBytes < 0) {
            mostUsedBytes = used + Math.max(budget.limit() / LEAST_SHARE, (budget.limit() - used) / 2);
        }
        full |= size >= LEAST_KEYS && used > mostUsedBytes;
        for (int row = 0; row < keys.size() && !full; row++) {
            add(mark(keys, row));
        }
        reservation.resize((long) Integer.BYTES * slots.length);
    }

    public boolean admits(KeyBatch keys, int row) {
        return slots[slotOf(mark(keys, row))] != 0;
    }

    /** Some bits of a key's hash, by which to divide those that are not admitted. */
    public static int part(KeyBatch keys, int row, int firstBit, int bits) {
        return (keys.hash(row) >>> firstBit) & ((1 << bits) - 1);
    }

    /** Never 0, which is an empty slot. */
    private static int mark(KeyBatch keys, int row) {
        return keys.hash(row) | Integer.MIN_VALUE;
    }

    private void add(int mark) {
        int slot = slotOf(mark);
        if (slots[slot] == 0) {
            slots[slot] = mark;
            if (2 * ++size > slots.length) {
                int[] old = slots;
                slots = new int[2 * old.length];
                for (int kept : old) {
                    if (kept != 0) {
                        slots[slotOf(kept)] = kept;
                    }
                }
            }
        }
    }

    private int slotOf(int mark) {
        int slot = (mark * 0x9e3779b1) >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != mark) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
