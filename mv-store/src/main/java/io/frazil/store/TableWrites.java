package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.store.WritePart.Prefix;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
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
    private final Bytes key = new Bytes();
    private final Bytes change = new Bytes();
    private final Bytes row = new Bytes();
    private final Bytes found = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final long firstGeneration;
    private RelationLayout layout;
    private OptionalLong wholeTableGeneration = OptionalLong.empty();
    private long statementStart;
    private long writtenBytes;
    private int largestRowBytes;

    /** A point that the writes can be rolled back to. */
    public record Mark(long changes, long bytes, RelationLayout layout, OptionalLong wholeTableGeneration) {}

    /** Starts the writes of a transaction that reads {@code table} or later versions of it. */
    public TableWrites(RelationLayout layout, RelationVersion table) {
        keys = new RowKeys(layout);
        this.layout = layout;
        firstGeneration = table.generation();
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

    public Mark mark() {
        return new Mark(history.size(), writtenBytes, layout, wholeTableGeneration);
    }

    /** Undoes what came after {@code mark}. What a statement since then was to read must not be read any more. */
    public void rollBackTo(Mark mark) {
        history.truncate(mark.changes);
        writtenBytes = mark.bytes;
        layout = mark.layout;
        wholeTableGeneration = mark.wholeTableGeneration;
        largestRowBytes = 0;
    }

    public long memoryBytes() {
        return history.memoryBytes();
    }

    /** The memory that {@link #spill} would free. */
    public long spillableBytes() {
        return history.spillableBytes();
    }

    /** Moves the writes that are in memory to a temporary file in {@code folder}. */
    public void spill(Path folder) {
        history.spill(folder);
    }

    /** The size of all changes, those that cancel included. */
    public long writtenBytes() {
        return writtenBytes;
    }

    public int largestRowBytes() {
        return largestRowBytes;
    }

    /** Whether the current statement has already written or deleted the key of a row. */
    public boolean writtenByStatement(Batch rows, int index) {
        return history.newest(keys.of(rows, index, key), change) >= statementStart;
    }

    /**
     * Looks for the row that has the key of the given one.
     *
     * @param existing gets its values, if there is one, in its leading columns; the caller ends the row
     */
    public boolean findExisting(Batch rows, int index, RelationVersion table, Batch existing) {
        if (!current(keys.of(rows, index, key), table)) {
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

    /** Whether {@code table} still has, at every written key, what this transaction found there. */
    public boolean appliesTo(RelationVersion table) {
        if (wholeTableGeneration.orElse(table.generation()) != table.generation()) {
            return false;
        }
        if (table.generation() == firstGeneration) {
            return true;
        }
        for (NetWrites written = net(); written.next(); ) {
            boolean existed = !WritePart.adds(written.firstChange());
            if (table.get(written.key(), found) != existed || (existed && !isRowOf(written.firstChange(), found))) {
                return false;
            }
        }
        return true;
    }

    /** Whether both transactions wrote some key. */
    public boolean overlaps(TableWrites other) {
        if (other.history.size() < history.size()) {
            return other.overlaps(this);
        }
        for (NetWrites written = net(); written.next(); ) {
            if (other.history.newest(written.key(), change) != WritePart.NONE) {
                return true;
            }
        }
        return false;
    }

    /**
     * Gives the net changes by key, a key's old row before its new one, in the form of {@link RowForm#writeChanges} and
     * in chunks of about {@code chunkBytes}. A chunk is valid only during its call.
     */
    public void forEachChunk(int chunkBytes, Consumer<Bytes> consumer) {
        Bytes chunk = new Bytes();
        for (NetWrites written = net(); written.next(); ) {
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
        history.close();
    }

    private void record(Batch rows, int index, int weight) {
        RowForm.write(rows, index, change.clear().appendSignedVarint(weight));
        history.add(key, change);
        writtenBytes += change.length();
    }

    private NetWrites net() {
        return new NetWrites(history.parts(), KeyRange.ALL);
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
