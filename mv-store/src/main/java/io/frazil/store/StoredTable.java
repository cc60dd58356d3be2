package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.KeySelection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The writing end of a keyed relation whose changes come in an order in which each makes sense. Its one thread can read
 * what it has written, also in the middle of an epoch.
 */
public final class StoredTable implements AutoCloseable {
    private final StoredRelation relation;
    private final SequentialChanges changes;
    private final BackgroundWriter writer;
    private RelationLayout layout;

    /** All but the changes that are still being collected, as of the {@link #runsSeen}th run. */
    private @Nullable StoreSnapshot earlier;

    private long runsSeen;

    StoredTable(StoredRelation relation, RelationLayout layout, SequentialChanges changes, BackgroundWriter writer) {
        this.relation = relation;
        this.layout = layout;
        this.changes = changes;
        this.writer = writer;
    }

    /** What takes batches of changes, and what a snapshot is taken of. */
    public StoredRelation relation() {
        return relation;
    }

    /** Follows a change of the columns. */
    public void alter(RelationLayout altered) {
        layout = altered;
    }

    /** Replaces the content of {@code key} with the key of a row, which need not have been ended, and returns it. */
    public Bytes keyOf(Batch rows, int row, Bytes key) {
        return changes.keys().of(rows, row, key);
    }

    /** Reads the row form of the row that has a key now, and returns whether there is one. */
    public boolean find(Bytes key, Bytes row) {
        boolean found = switch (changes.find(key, row)) {
            case PRESENT -> true;
            case DELETED -> false;
            case UNKNOWN -> earlier().of(relation).get(key, row);
        };
        if (found) {
            layout.complete(row);
        }
        return found;
    }

    public void put(Bytes key, Bytes row) {
        change(key, row);
    }

    public void delete(Bytes key) {
        change(key, null);
    }

    /** Gives the rows as they are now, for as long as {@code consumer} wants more. It may change the table. */
    public void scan(KeySelection keys, BufferAllocator allocator, Predicate<Batch> consumer) {
        changes.endEpoch();
        List<Integer> columns =
                IntStream.range(0, layout.types().size()).boxed().toList();
        try (StoreSnapshot now = snapshot();
                BatchCursor rows = now.of(relation).as(layout).scan(columns, keys, allocator)) {
            Batch next = rows.next();
            while (next != null && consumer.test(next)) {
                next = rows.next();
            }
        }
    }

    public boolean isEmpty() {
        changes.endEpoch();
        try (StoreSnapshot now = snapshot();
                Layer rows = now.of(relation).scan(KeyRange.ALL, TableWrites.Visible.NONE)) {
            return !rows.next();
        }
    }

    public void clear() {
        changes.endEpoch();
        try (StoreSnapshot now = snapshot();
                Layer rows = now.of(relation).scan(KeyRange.ALL, TableWrites.Visible.NONE)) {
            while (rows.next()) {
                delete(rows.key());
            }
        }
    }

    /** Makes the changes so far part of the next snapshot. */
    public void endEpoch() {
        release();
        relation.endEpoch();
    }

    @Override
    public void close() {
        release();
        relation.close();
    }

    private void change(Bytes key, @Nullable Bytes row) {
        relation.noteChange();
        changes.add(key, row);
        changes.relieveMemory();
    }

    private StoreSnapshot earlier() {
        if (earlier == null || runsSeen != changes.runsAdded()) {
            release();
            earlier = snapshot();
            runsSeen = changes.runsAdded();
        }
        return earlier;
    }

    private StoreSnapshot snapshot() {
        return writer.withBase(base -> new StoreSnapshot(base, Map.of(relation, relation.versionOver(base))));
    }

    private void release() {
        if (earlier != null) {
            earlier.close();
            earlier = null;
        }
    }
}
