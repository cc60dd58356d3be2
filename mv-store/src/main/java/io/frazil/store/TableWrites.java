package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.store.WritePart.Prefix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's writes to one keyed table, used by one thread at a time.
 *
 * <p>The first change of each key tells what the transaction found there: the row that it removes, or none if it adds
 * one. The transaction may commit only if the table still has just that, so no update is lost.
 */
public final class TableWrites implements AutoCloseable {
    private final RowKeys keys;
    private final WriteHistory history = new WriteHistory();
    /** The table's own, and that of each unique index that has ever been followed. */
    private final List<WriteHistory> histories = new ArrayList<>(List.of(history));

    private final Bytes key = new Bytes();
    private final Bytes change = new Bytes();
    private final Bytes row = new Bytes();
    private final Bytes found = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final long firstGeneration;
    private final long firstBase;
    private RelationLayout layout;
    private OptionalLong wholeTableGeneration = OptionalLong.empty();
    /** By index. The map is replaced, never changed, so that a mark can keep it. */
    private Map<Long, UniqueKeys> uniques = Map.of();

    private long statementStart;
    private long writtenBytes;
    private int largestRowBytes;

    /** A point that the writes can be rolled back to. */
    public record Mark(
            List<Long> changes,
            long bytes,
            RelationLayout layout,
            OptionalLong wholeTableGeneration,
            Map<Long, UniqueKeys> uniques) {}

    /** Starts the writes of a transaction that reads {@code table} or later versions of it. */
    public TableWrites(RelationLayout layout, RelationVersion table) {
        keys = new RowKeys(layout);
        this.layout = layout;
        firstGeneration = table.generation();
        firstBase = table.baseNumber();
    }

    /** Follows a change that the transaction itself has made to the table's columns. */
    public void alter(RelationLayout altered) {
        layout = altered;
    }

    /** Makes any other write since {@code table} a conflict, because the transaction relies on having seen every row. */
    public void relyOnWhole(RelationVersion table) {
        if (wholeTableGeneration.isEmpty()) {
            wholeTableGeneration = OptionalLong.of(table.generation());
        }
    }

    /** The writes that a statement reads: those made before it began. */
    public static final class Visible {
        public static final Visible NONE = new Visible(List.of(), null);

        private final List<Prefix> oldestFirst;
        private final @Nullable SpillFile file;

        private Visible(List<Prefix> oldestFirst, @Nullable SpillFile file) {
            this.oldestFirst = oldestFirst;
            this.file = file;
        }

        /** Keeps them readable, even after their transaction has ended, until {@link #release}. */
        public void retain() {
            if (file != null) {
                file.references().retain();
            }
        }

        public void release() {
            if (file != null) {
                file.references().release();
            }
        }

        boolean isEmpty() {
            return oldestFirst.isEmpty();
        }

        SortedRun.Presence find(Bytes key, Bytes row) {
            for (int i = oldestFirst.size() - 1; i >= 0; i--) {
                Prefix prefix = oldestFirst.get(i);
                if (prefix.part().newest(key, prefix.count(), row) != WritePart.NONE) {
                    boolean added = WritePart.adds(row);
                    WritePart.rowOf(row, row);
                    return added ? SortedRun.Presence.PRESENT : SortedRun.Presence.DELETED;
                }
            }
            return SortedRun.Presence.UNKNOWN;
        }

        Layer scan(KeyRange range) {
            return new NetWrites(oldestFirst, range);
        }
    }

    /** Begins a statement, and returns what it is to read. */
    public Visible beginStatement() {
        statementStart = history.size();
        return new Visible(history.parts(), history.file());
    }

    /** The unique indexes whose keys are being followed. */
    public Map<Long, UniqueKeys> uniques() {
        return uniques;
    }

    /** Starts following a unique index. The caller adds to the result the rows that have been written so far. */
    public UniqueKeys follow(long index, IndexLayout indexLayout) {
        WriteHistory keysWritten = new WriteHistory();
        histories.add(keysWritten);
        UniqueKeys followed = new UniqueKeys(indexLayout, keysWritten, history);
        Map<Long, UniqueKeys> more = new TreeMap<>(uniques);
        more.put(index, followed);
        uniques = more;
        return followed;
    }

    public void followOnly(Set<Long> indexes) {
        uniques = new TreeMap<>(uniques);
        uniques.keySet().retainAll(indexes);
    }

    public Mark mark() {
        return new Mark(
                histories.stream().map(WriteHistory::size).toList(),
                writtenBytes,
                layout,
                wholeTableGeneration,
                uniques);
    }

    /** Undoes what came after {@code mark}. What a statement since then was to read must not be read any more. */
    public void rollBackTo(Mark mark) {
        for (int i = 0; i < histories.size(); i++) {
            histories.get(i).truncate(i < mark.changes.size() ? mark.changes.get(i) : 0);
        }
        uniques = mark.uniques;
        writtenBytes = mark.bytes;
        layout = mark.layout;
        wholeTableGeneration = mark.wholeTableGeneration;
        largestRowBytes = 0;
    }

    public long memoryBytes() {
        return sum(WriteHistory::memoryBytes);
    }

    /** The memory that {@link #spill} would free. */
    public long spillableBytes() {
        return sum(WriteHistory::spillableBytes);
    }

    /** Moves the writes that are in memory to a temporary file in {@code folder}. */
    public void spill(Path folder) {
        histories.forEach(each -> each.spill(folder));
    }

    /** The size of all changes, those that cancel included. */
    public long writtenBytes() {
        return writtenBytes;
    }

    public int largestRowBytes() {
        return largestRowBytes;
    }

    /** The key of a row in the table, which is valid until the next call. */
    public Bytes keyOf(Batch rows, int index) {
        return keys.of(rows, index, key);
    }

    /** Whether the current statement has already written or deleted a key. */
    public boolean writtenByStatement(Bytes wanted) {
        return history.newest(wanted, change) >= statementStart;
    }

    public boolean has(Bytes wanted, RelationVersion table) {
        return current(wanted, table);
    }

    /**
     * Looks for the row that has a key.
     *
     * @param existing gets its values, if there is one, in its leading columns; the caller ends the row
     */
    public boolean findExisting(Bytes wanted, RelationVersion table, Batch existing) {
        if (!current(wanted, table)) {
            return false;
        }
        RowForm.read(reader.reset(layout.complete(found)), existing);
        return true;
    }

    /**
     * Adds a row, unless its key is taken.
     *
     * @param table what to look for the key in, or null if the key is known to be free
     */
    public boolean insert(Batch rows, int index, @Nullable RelationVersion table) {
        keys.of(rows, index, key);
        if (table != null && current(key, table)) {
            return false;
        }
        record(rows, index, 1);
        largestRowBytes = Math.max(largestRowBytes, change.length() - 1);
        return true;
    }

    /** Removes a row that the statement has read, and has not removed yet. */
    public void delete(Batch rows, int index) {
        keys.of(rows, index, key);
        record(rows, index, -1);
    }

    /** Whether the table has been written by anyone since this transaction first wrote it. */
    public boolean hasRivalsIn(RelationVersion table) {
        return table.generation() != firstGeneration;
    }

    /** Whether {@code table} still has, at every written key, what this transaction found there. */
    public boolean appliesTo(RelationVersion table) {
        if (wholeTableGeneration.orElse(table.generation()) != table.generation()) {
            return false;
        }
        if (!hasRivalsIn(table)) {
            return true;
        }
        if (table.isOver(firstBase) && !history.anyKey(written -> table.hasChangeOverBase(written, found))) {
            // Every change since the transaction began is still in memory, so RocksDB need not be asked.
            return true;
        }
        for (NetWrites written = history.net(); written.next(); ) {
            boolean existed = !WritePart.adds(written.firstChange());
            if (table.get(written.key(), found) != existed || (existed && !isRowOf(written.firstChange(), found))) {
                return false;
            }
        }
        return true;
    }

    WriteHistory history() {
        return history;
    }

    /**
     * Gives the net changes by key, a key's old row before its new one, in the form of {@link RowForm#writeChanges} and
     * in chunks of about {@code chunkBytes}. A chunk is valid only during its call.
     */
    public void forEachChunk(int chunkBytes, Consumer<Bytes> consumer) {
        Bytes chunk = new Bytes();
        for (NetWrites written = history.net(); written.next(); ) {
            boolean existed = !WritePart.adds(written.firstChange());
            boolean exists = !written.isDeletion();
            if (existed && exists && isRowOf(written.firstChange(), written.value())) {
                continue;
            }
            if (existed) {
                chunk.appendSignedVarint(-1).append(layout.complete(WritePart.rowOf(written.firstChange(), row)));
            }
            if (exists) {
                chunk.appendSignedVarint(1).append(layout.complete(written.value()));
            }
            if (chunk.length() >= chunkBytes) {
                consumer.accept(chunk);
                chunk.clear();
            }
        }
        if (!chunk.isEmpty()) {
            consumer.accept(chunk);
        }
    }

    @Override
    public void close() {
        histories.forEach(WriteHistory::close);
    }

    private void record(Batch rows, int index, int weight) {
        RowForm.write(rows, index, change.clear().appendSignedVarint(weight));
        history.add(key, change);
        writtenBytes += change.length();
        if (!uniques.isEmpty()) {
            for (UniqueKeys unique : uniques.values()) {
                unique.record(rows, index, weight);
            }
        }
    }

    private long sum(ToLongFunction<WriteHistory> measure) {
        long total = 0;
        for (WriteHistory each : histories) {
            total += measure.applyAsLong(each);
        }
        return total;
    }

    private boolean isRowOf(Bytes someChange, Bytes someRow) {
        return layout.complete(WritePart.rowOf(someChange, row)).contentEquals(layout.complete(someRow));
    }

    /** Reads the row now at {@code wanted} into {@link #found}. */
    private boolean current(Bytes wanted, RelationVersion table) {
        if (history.newest(wanted, change) == WritePart.NONE) {
            return table.get(wanted, found);
        }
        WritePart.rowOf(change, found);
        return WritePart.adds(change);
    }
}
