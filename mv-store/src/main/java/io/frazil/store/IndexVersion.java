package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;
import io.frazil.core.state.KeySelection;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/** An index at one epoch. Immutable, and readable by any thread while its {@link StoreSnapshot} is held. */
public record IndexVersion(IndexLayout layout, RelationVersion entries) {
    /**
     * Reads rows in the order of the index, with a transaction's own writes applied.
     *
     * @param relation the indexed relation at the same epoch, where the columns that the index lacks are looked up
     * @param columns columns of the relation
     */
    public BatchCursor scan(
            RelationVersion relation,
            List<Integer> columns,
            KeySelection keys,
            BufferAllocator allocator,
            TableWrites.Visible writes) {
        if (writes.isEmpty() && layout.columns().containsAll(columns)) {
            return new RowScan(
                    new SelectedLayer(keys, range -> new HeldRows(entries.scan(range, TableWrites.Visible.NONE))),
                    RelationLayout.unkeyed(layout.types(), true),
                    columns.stream().map(layout.columns()::indexOf).toList(),
                    allocator);
        }
        List<SortedRun> own =
                writes.isEmpty() ? List.of() : List.of(inIndexOrder(writes, keys, relation.layout(), allocator));
        Layer rows = new SelectedLayer(
                keys,
                range -> MergedLayers.contents(
                        own,
                        new FoundRows(entries.scan(range, TableWrites.Visible.NONE), relation, writes),
                        range,
                        Combining.REPLACE));
        return new RowScan(rows, relation.layout(), columns, allocator);
    }

    /** The wanted rows that a transaction has written, whole, under the keys that the index will have for them. */
    private SortedRun inIndexOrder(
            TableWrites.Visible written, KeySelection wanted, RelationLayout table, BufferAllocator allocator) {
        EntryRun rekeyed = new EntryRun();
        IndexKeys keys = new IndexKeys(layout);
        Bytes key = new Bytes();
        ByteReader reader = new ByteReader();
        try (Workspace workspace = new Workspace(allocator);
                Layer changes = written.scan(KeyRange.ALL)) {
            Batch row = workspace.newBatch(table.types());
            Batch held = row.select(
                    layout.columns().stream().mapToInt(Integer::intValue).toArray());
            while (changes.next()) {
                if (!changes.isDeletion()) {
                    Bytes value = table.complete(changes.value());
                    row.clear();
                    RowForm.read(reader.reset(value), row);
                    keys.write(held, 0, key.clear());
                    if (isSelected(key, wanted.spans())) {
                        rekeyed.put(key, value);
                    }
                }
            }
        }
        return new SortedRun(rekeyed);
    }

    private static boolean isSelected(Bytes key, List<KeySelection.Span> spans) {
        int after = Bisection.first(
                0, spans.size(), span -> compare(key, spans.get(span).from()) < 0);
        if (after == 0) {
            return false;
        }
        byte[] end = spans.get(after - 1).to();
        return end == null || compare(key, end) < 0;
    }

    private static int compare(Bytes key, byte[] bound) {
        return Arrays.compareUnsigned(key.array(), 0, key.length(), bound, 0, bound.length);
    }

    /** Entries of the index with other values. */
    private abstract static class Rows implements Layer {
        final Layer entries;
        final Bytes row = new Bytes();

        Rows(Layer entries) {
            this.entries = entries;
        }

        @Override
        public Bytes key() {
            return entries.key();
        }

        @Override
        public Bytes value() {
            return row;
        }

        @Override
        public boolean isDeletion() {
            return false;
        }

        @Override
        public void close() {
            entries.close();
        }
    }

    /** Each entry's count, followed by the columns that it holds. */
    private static final class HeldRows extends Rows {
        HeldRows(Layer entries) {
            super(entries);
        }

        @Override
        public boolean next() {
            if (!entries.next()) {
                return false;
            }
            IndexKeys.appendRow(entries.key(), row.set(entries.value()));
            return true;
        }
    }

    /** The relation's row for each entry, unless the reader has changed that row. */
    private static final class FoundRows extends Rows {
        private final RelationVersion relation;
        private final TableWrites.Visible writes;
        private final Bytes relationKey = new Bytes();

        FoundRows(Layer entries, RelationVersion relation, TableWrites.Visible writes) {
            super(entries);
            this.relation = relation;
            this.writes = writes;
        }

        @Override
        public boolean next() {
            while (entries.next()) {
                IndexKeys.relationKey(entries.key(), relationKey);
                if (writes.find(relationKey, row) == SortedRun.Presence.UNKNOWN) {
                    if (!relation.get(relationKey, row)) {
                        throw new IllegalStateException("an index has a row that its relation lacks");
                    }
                    return true;
                }
            }
            return false;
        }
    }
}
