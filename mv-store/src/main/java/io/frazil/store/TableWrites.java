package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's writes to one keyed table, used by one thread at a time.
 *
 * <p>The first entry for each key is the row that the transaction found there, or a deletion if it found none. The
 * transaction may commit only if the table still has just that, so no update is lost.
 */
public final class TableWrites {
    private final RowKeys keys;
    private final WriteLog log = new WriteLog();
    private final Bytes key = new Bytes();
    private final Bytes row = new Bytes();
    private final Bytes found = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final long firstGeneration;
    private RelationLayout layout;
    private OptionalLong wholeTableGeneration = OptionalLong.empty();
    private int statementStart;
    private int largestRowBytes;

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
        public static final Visible NONE = new Visible(null, 0);

        private final @Nullable WriteLog log;
        private final int count;

        private Visible(@Nullable WriteLog log, int count) {
            this.log = log;
            this.count = count;
        }

        SortedRun.Presence find(Bytes key, Bytes row) {
            int entry = log == null ? WriteLog.NONE : log.newest(key, count);
            if (log == null || entry == WriteLog.NONE) {
                return SortedRun.Presence.UNKNOWN;
            }
            return log.value(entry, row) ? SortedRun.Presence.PRESENT : SortedRun.Presence.DELETED;
        }

        List<SortedRun> asRuns() {
            if (log == null || count == 0) {
                return List.of();
            }
            EntryRun run = new EntryRun();
            Bytes key = new Bytes();
            Bytes row = new Bytes();
            for (int entry = 0; entry < count; entry++) {
                if (!log.isFirst(entry)) {
                    continue;
                }
                if (log.value(log.newest(log.key(entry, key), count), row)) {
                    run.put(key, row);
                } else {
                    run.delete(key.array(), 0, key.length());
                }
            }
            return List.of(new SortedRun(run));
        }
    }

    /** Begins a statement, and returns what it is to read. */
    public Visible beginStatement() {
        statementStart = log.entries().size();
        return new Visible(log, statementStart);
    }

    public long memoryBytes() {
        return log.memoryBytes();
    }

    /** The size of the largest row that has been inserted. */
    public int largestRowBytes() {
        return largestRowBytes;
    }

    /** Whether the current statement has already written or deleted the key of a row. */
    public boolean writtenByStatement(Batch rows, int index) {
        return newest(keys.of(rows, index, key)) >= statementStart;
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
     * @param table what to look for the key in, or null if the key is known to be new
     */
    public boolean insert(Batch rows, int index, @Nullable RelationVersion table) {
        if (current(keys.of(rows, index, key), table)) {
            return false;
        }
        if (newest(key) == WriteLog.NONE) {
            log.delete(key);
        }
        RowForm.write(rows, index, row.clear());
        largestRowBytes = Math.max(largestRowBytes, row.length());
        log.put(key, row);
        return true;
    }

    /** Removes a row that the statement has read. */
    public void delete(Batch rows, int index) {
        if (newest(keys.of(rows, index, key)) == WriteLog.NONE) {
            RowForm.write(rows, index, row.clear());
            log.put(key, row);
        }
        log.delete(key);
    }

    /** Whether {@code table} still has, at every written key, what this transaction found there. */
    public boolean appliesTo(RelationVersion table) {
        if (wholeTableGeneration.orElse(table.generation()) != table.generation()) {
            return false;
        }
        if (table.generation() == firstGeneration) {
            return true;
        }
        for (int entry = 0; entry < log.entries().size(); entry++) {
            if (log.isFirst(entry)) {
                boolean existed = log.value(entry, row);
                if (table.get(log.key(entry, key), found) != existed || (existed && !isSameRow())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether both transactions wrote some key. */
    public boolean overlaps(TableWrites other) {
        if (other.log.entries().size() < log.entries().size()) {
            return other.overlaps(this);
        }
        for (int entry = 0; entry < log.entries().size(); entry++) {
            if (log.isFirst(entry) && other.newest(log.key(entry, key)) != WriteLog.NONE) {
                return true;
            }
        }
        return false;
    }

    /** Takes chunks of changes in the form of {@link RowForm#writeChanges}. */
    @FunctionalInterface
    public interface ChunkConsumer {
        void accept(Bytes changes);
    }

    /** Gives the net changes, in the order that their keys were first written, in chunks of about {@code chunkBytes}. */
    public void forEachChunk(int chunkBytes, ChunkConsumer consumer) {
        Bytes chunk = new Bytes();
        for (int entry = 0; entry < log.entries().size(); entry++) {
            if (!log.isFirst(entry)) {
                continue;
            }
            boolean existed = log.value(entry, found);
            boolean exists = log.value(newest(log.key(entry, key)), row);
            if (existed && exists && isSameRow()) {
                continue;
            }
            if (existed) {
                chunk.appendSignedVarint(-1).append(layout.complete(found));
            }
            if (exists) {
                chunk.appendSignedVarint(1).append(layout.complete(row));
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

    private boolean isSameRow() {
        return layout.complete(found).contentEquals(layout.complete(row));
    }

    private int newest(Bytes wanted) {
        return log.newest(wanted, Integer.MAX_VALUE);
    }

    /** Reads the row now at {@code wanted} into {@link #found}. */
    private boolean current(Bytes wanted, @Nullable RelationVersion table) {
        int entry = newest(wanted);
        return entry == WriteLog.NONE ? table != null && table.get(wanted, found) : log.value(entry, found);
    }
}
