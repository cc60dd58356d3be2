package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Partitions of entries sorted by unsigned key, each entry with a count that is not zero and a value. It is read and
 * changed through {@link OrderedCursor}s, at a cost that is logarithmic in the size of one partition.
 *
 * <p>As a multimap, the partition is the lookup key, an entry's key is a row, and its count is the row's weight.
 *
 * <p>No partition may be a prefix of another, which key forms guarantee. Cursors survive eviction, so {@link #relieve}
 * may be called at any time.
 */
public final class OrderedState extends SpillingState implements KeyedState {
    private final ColdEntries cold;
    private final List<OrderedCursor> cursors = new ArrayList<>();
    private final KeyGroups owned;
    private HotRanges ranges;
    private @Nullable OrderedCursor remover;

    OrderedState(ColdState cold, KeyGroups owned, MemoryBudget budget) {
        super(budget);
        this.owned = owned;
        this.cold = new ColdEntries(cold, evictedKeys);
        ranges = new HotRanges(this.cold, cursors, size, null);
    }

    /** A cursor that lives as long as this state. Make the few that are needed once, and open them again and again. */
    public OrderedCursor newCursor() {
        OrderedCursor cursor = new OrderedCursor(ranges, owned.ofEmptyPartition());
        cursors.add(cursor);
        return cursor;
    }

    @Override
    public void listen(Listener listener) {
        ranges.listener = listener;
    }

    @Override
    public void removeGroup(Bytes key, byte keyGroup) {
        if (remover == null) {
            remover = newCursor();
        }
        for (remover.open(key, keyGroup); remover.first(); relieve()) {
            remover.remove();
        }
    }

    /** Uses the whole state as an index. */
    public KeyGroupIndex asIndex() {
        return new KeyGroupIndex(newCursor(), owned);
    }

    /** Uses the whole state for one number. */
    public SharedNumber asNumber(long initial) {
        return new SharedNumber(newCursor(), owned, initial);
    }

    /** Speeds up opening these partitions in turn. */
    public void prefetch(KeyBatch partitions) {
        ranges.partitions().prefetch(partitions);
    }

    @Override
    public long memoryBytes() {
        return ranges.memoryBytes() + cold.memoryBytes();
    }

    @Override
    void freeze() {
        if (!owned.areAll()
                && ranges.partitions().find(new Bytes(0)) != KeyTable.NONE
                && new OrderedCursor(ranges, owned.ofEmptyPartition()).first()) {
            throw new IllegalStateException("an operator that workers share keeps state without a key between epochs");
        }
        writeChanges();
    }

    @Override
    void writeChanges() {
        ranges.writeChanges(Integer.MAX_VALUE);
    }

    @Override
    int writeSomeChanges(int most) {
        return ranges.writeChanges(most);
    }

    @Override
    boolean warmUp() {
        boolean due = cold.isSweepDue() && hasRoomForAll();
        if (due) {
            cold.sweep(ranges::loadUnlessHot);
        }
        return due;
    }

    @Override
    void dropHotEntries() {
        cold.hotEntriesDropped(ranges.partitions());
        ranges = new HotRanges(cold, cursors, size, ranges.listener);
        for (OrderedCursor cursor : cursors) {
            cursor.moveTo(ranges);
        }
    }
}
