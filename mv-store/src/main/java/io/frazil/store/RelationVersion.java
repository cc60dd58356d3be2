package io.frazil.store;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.state.KeySelection;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A relation's rows at one epoch. Immutable, and readable by any thread while its {@link StoreSnapshot} is held. */
public final class RelationVersion {
    private static final int MOST_KEYS_AT_ONCE = 16;
    private static final int LARGEST_ROW_AT_ONCE = 4 << 10;
    private static final long NO_BASE = -1;

    private final Space space;
    private final RelationLayout layout;
    private final long generation;
    private final List<SortedRun> newestFirst;
    private final @Nullable Base base;
    private final boolean mayBlock;

    RelationVersion(
            Space space, RelationLayout layout, long generation, List<SortedRun> newestFirst, @Nullable Base base) {
        this(space, layout, generation, newestFirst, base, true);
    }

    private RelationVersion(
            Space space,
            RelationLayout layout,
            long generation,
            List<SortedRun> newestFirst,
            @Nullable Base base,
            boolean mayBlock) {
        this.mayBlock = mayBlock;
        this.space = space;
        this.layout = layout;
        this.generation = generation;
        this.newestFirst = newestFirst;
        this.base = base;
    }

    /** The same rows, read under a layout that has more columns or other types for them. */
    public RelationVersion as(RelationLayout altered) {
        return new RelationVersion(space, altered, generation, newestFirst, base);
    }

    /** Whether the relation is certain to be empty, which costs nothing to ask. */
    public boolean isKnownEmpty() {
        return base == null && newestFirst.isEmpty();
    }

    /** Reads rows with their weights, in key order if the relation has a key. */
    public BatchCursor scan(List<Integer> columns, KeySelection keys, BufferAllocator allocator) {
        return scan(columns, keys, allocator, TableWrites.Visible.NONE);
    }

    /** As {@link #scan(List, KeySelection, BufferAllocator)}, with a transaction's own writes applied. */
    public BatchCursor scan(
            List<Integer> columns, KeySelection keys, BufferAllocator allocator, TableWrites.Visible writes) {
        if (selectsRows(keys)) {
            Layer found = new FoundKeys(keys, (key, row) -> switch (writes.find(key, row)) {
                case PRESENT -> true;
                case DELETED -> false;
                case UNKNOWN -> get(key, row);
            });
            return new RowScan(found, layout, columns, allocator);
        }

        return new RowScan(new SelectedLayer(keys, range -> scan(range, writes)), layout, columns, allocator);
    }

    /** Looks up a few small rows that are in memory, all before it returns. For any other read it throws {@link WouldBlock}. */
    public BatchCursor scanAtOnce(List<Integer> columns, KeySelection keys, BufferAllocator allocator) {
        if (!selectsRows(keys) || keys.spans().size() > MOST_KEYS_AT_ONCE) {
            throw new WouldBlock();
        }
        return new RowScan(new FoundKeys(keys, atOnce()::get).findAll(), layout, columns, allocator);
    }

    /** The same rows, for lookups by key that throw {@link WouldBlock} unless memory has a small answer. So may this. */
    public RelationVersion atOnce() {
        for (SortedRun run : newestFirst) {
            if (!run.isReady()) {
                throw new WouldBlock();
            }
        }
        return new RelationVersion(space, layout, generation, newestFirst, base, false);
    }

    List<SortedRun> runs() {
        return newestFirst;
    }

    RelationLayout layout() {
        return layout;
    }

    /** A number that differs between two versions of a relation, in one run of the server, if their rows may differ. */
    long generation() {
        return generation;
    }

    /** Names the state of RocksDB that the changes in memory lie over. */
    long baseNumber() {
        return base == null ? NO_BASE : base.lastTask();
    }

    /** Whether memory still holds every change since a version that had this {@link #baseNumber}. */
    boolean isOver(long baseNumber) {
        return base != null && base.lastTask() == baseNumber;
    }

    boolean hasChangeOverBase(Bytes key, Bytes scratch) {
        return SortedRun.find(newestFirst, key, scratch) != SortedRun.Presence.UNKNOWN;
    }

    boolean get(Bytes key, Bytes row) {
        boolean found = switch (SortedRun.find(newestFirst, key, row)) {
            case PRESENT -> true;
            case DELETED -> false;
            case UNKNOWN -> base != null && (mayBlock ? base.get(space, key, row) : base.getCached(space, key, row));
        };
        if (found && !mayBlock && row.length() > LARGEST_ROW_AT_ONCE) {
            throw new WouldBlock();
        }
        return found;
    }

    /** Whether each span is the key of one row. Under a key of no columns, so is the span of all rows. */
    private boolean selectsRows(KeySelection keys) {
        return layout.kind() == RelationLayout.Kind.KEYED
                && (keys.wholeKeys() || layout.key().isEmpty());
    }

    /** The entries of a range, under a transaction's own writes. */
    Layer scan(KeyRange range, TableWrites.Visible writes) {
        Layer committed = MergedLayers.contents(
                newestFirst, base == null ? null : base.scan(space, range), range, layout.combining());
        return writes.isEmpty() ? committed : MergedLayers.over(writes.scan(range), committed, range);
    }
}
