package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;

/** A share of the memory budget for a buffer that its operator spills by itself. */
public final class Reservation extends SpillingState {
    private long bytes;

    Reservation(MemoryBudget budget) {
        super(budget);
    }

    /** Records the buffer's size, and returns whether it should be spilled now. */
    public boolean resize(long newBytes) {
        bytes = newBytes;
        return isUnderPressure();
    }

    @Override
    public long memoryBytes() {
        return bytes;
    }

    @Override
    void writeChanges() {}

    @Override
    void dropHotEntries() {}
}
