package io.frazil.store;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.state.EntryRun;
import io.frazil.core.value.Datum;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A relation's rows at one epoch. Immutable, and readable by any thread while its {@link StoreSnapshot} is held. */
public final class RelationVersion {
    private final Space space;
    private final RelationLayout layout;
    private final long generation;
    private final List<SortedRun> newestFirst;
    private final @Nullable Base base;

    RelationVersion(
            Space space, RelationLayout layout, long generation, List<SortedRun> newestFirst, @Nullable Base base) {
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

    /**
     * Reads rows with their weights, in key order if the relation has a key.
     *
     * @param keyPrefix the values of some leading key columns, or none for all rows
     */
    public BatchCursor scan(List<Integer> columns, List<Datum> keyPrefix, BufferAllocator allocator) {
        return scan(columns, keyPrefix, allocator, TableWrites.Visible.NONE);
    }

    /** As {@link #scan(List, List, BufferAllocator)}, with a transaction's own writes applied. */
    public BatchCursor scan(
            List<Integer> columns, List<Datum> keyPrefix, BufferAllocator allocator, TableWrites.Visible writes) {
        Bytes prefix = new Bytes();
        for (Datum value : keyPrefix) {
            KeyForm.ascending(value.type()).write(value.toCell(), prefix);
        }
        boolean isWholeKey = layout.kind() == RelationLayout.Kind.KEYED
                && keyPrefix.size() == layout.key().size();
        return new RowScan(isWholeKey ? lookUp(prefix, writes) : scanRange(prefix, writes), layout, columns, allocator);
    }

    /** A number that differs between two versions of a relation, in one run of the server, if their rows may differ. */
    long generation() {
        return generation;
    }

    boolean get(Bytes key, Bytes row) {
        return switch (SortedRun.find(newestFirst, key, row)) {
            case PRESENT -> true;
            case DELETED -> false;
            case UNKNOWN -> base != null && base.get(space, key, row);
        };
    }

    private Layer lookUp(Bytes key, TableWrites.Visible writes) {
        Bytes row = new Bytes(128);
        SortedRun.Presence written = writes.find(key, row);
        EntryRun found = new EntryRun();
        if (written == SortedRun.Presence.PRESENT || (written == SortedRun.Presence.UNKNOWN && get(key, row))) {
            found.put(key, row);
        }
        return new SortedRun(found).scan(KeyRange.ALL);
    }

    private Layer scanRange(Bytes prefix, TableWrites.Visible writes) {
        KeyRange range = KeyRange.startingWith(prefix.toArray());
        List<SortedRun> runs = new ArrayList<>(writes.asRuns());
        runs.addAll(newestFirst);
        return MergedLayers.contents(runs, base == null ? null : base.scan(space, range), range, layout.combining());
    }
}
