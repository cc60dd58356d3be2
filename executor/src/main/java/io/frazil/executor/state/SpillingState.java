package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;
import java.util.function.LongConsumer;

/**
 * What all states share: their hot entries count in the memory budget, and can be written out and dropped.
 *
 * <p>Once the budget is exceeded, a state evicts if it holds an eighth of it. The further the budget is overdrawn, the
 * smaller the states that join in, down to a floor. So the large holders give way first, and a state whose budget
 * others have taken still gathers enough entries to make each write worth while.
 */
public abstract sealed class SpillingState permits MapState, OrderedState, ChunkSpool, Reservation {
    private static final int LARGE_SHARE = 8;
    private static final int SMALLEST_SHARE = 128;

    final Size size = new Size();

    final EvictedKeys evictedKeys;
    private final MemoryBudget budget;
    private LongConsumer growth = bytes -> {};
    private int parts = 1;
    private long counted;
    private long evictedBytes;

    SpillingState(MemoryBudget budget) {
        this.budget = budget;
        evictedKeys = new EvictedKeys(budget);
    }

    /** Says that this is one of so many workers' parts of a state, which give way when the whole would. */
    final void setParts(int count) {
        parts = count;
    }

    /** Has {@code observer} told of every change to what this counts in the budget. */
    final void reportGrowthTo(LongConsumer observer) {
        growth = observer;
    }

    /** Between epochs: writes what a checkpoint needs. */
    void freeze() {
        writeChanges();
    }

    /** Whether a holder of this many bytes should give them up now. */
    private boolean shouldSpill(long bytes) {
        long limit = budget.limit();
        long overdraft = budget.used() - limit;
        return overdraft > 0 && bytes * parts >= Math.max(limit / SMALLEST_SHARE, limit / LARGE_SHARE - overdraft);
    }

    /** The size of the hot entries. */
    public abstract long memoryBytes();

    /** Writes the entries that have changed to cold storage. They stay hot. */
    abstract void writeChanges();

    /** Between epochs: writes up to {@code most} changed entries ahead of a checkpoint, and returns how many. */
    int writeSomeChanges(int most) {
        return 0;
    }

    abstract void dropHotEntries();

    /** Loads some cold entries ahead of need, if there is {@linkplain #hasRoomForAll room for all}; true if it did. */
    boolean warmUp() {
        return false;
    }

    /** Whether the budget would have a good margin left if all that this state has evicted came back. */
    final boolean hasRoomForAll() {
        long others = budget.used() - counted;
        return others + Math.max(counted, evictedBytes) < budget.limit() - budget.limit() / 4;
    }

    /**
     * Counts this state's memory, and evicts if the budget calls for it. An operator calls it after each batch, and
     * inside any loop that may read or add many entries.
     */
    public final void relieve() {
        if (isUnderPressure()) {
            evict();
        } else if (warmUp()) {
            count(memoryBytes());
        }
    }

    /** The first half of {@link #relieve}, for an operator that must prepare for an eviction. */
    public final boolean isUnderPressure() {
        count(memoryBytes());
        return shouldSpill(counted);
    }

    /** The second half of {@link #relieve}. */
    public final void evict() {
        evictedBytes += counted;
        writeChanges();
        dropHotEntries();
        count(memoryBytes());
    }

    final void close() {
        count(0);
        evictedKeys.giveUp();
    }

    private void count(long bytes) {
        if (bytes != counted) {
            budget.add(bytes - counted);
            growth.accept(bytes - counted);
            counted = bytes;
        }
    }
}
