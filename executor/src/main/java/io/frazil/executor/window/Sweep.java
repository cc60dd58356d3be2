package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/**
 * Recomputes one call for the rows of a partition that its changes can affect.
 *
 * <p>A <em>run</em> starts at the first row that a change can affect and goes forwards, taking in the later changes that it
 * passes. It ends at a row that is not new, whose stored result and carry were right, and after which the latest change
 * has no {@linkplain #reachesBeyond reach}. A subclass that overrides neither direction is affected only by earlier rows.
 */
abstract class Sweep {
    final Slot slot;
    /** The next change that no run has passed. It is free for {@link #prepare} to use. */
    final RowCursor change;

    private final RowCursor row;
    private final Bytes latestChange = new Bytes();
    /** The row at which the previous run ended, or the empty key. */
    private final Bytes done = new Bytes();

    Sweep(Partition partition, Slot slot) {
        this.slot = slot;
        change = partition.newChangeCursor();
        row = partition.newRowCursor();
    }

    /** Takes note of the changes, and returns whether every row of the partition must be recomputed. */
    boolean prepare() {
        return false;
    }

    /** Whether a row {@code distance} rows before a change, counting from 1, can be affected by it. */
    boolean seesAhead(RowCursor earlier, Bytes changed, long distance) {
        return false;
    }

    /**
     * Whether a change can affect any row after this one, other than through this row's result and carry.
     *
     * @param distance how many rows after the change this one is, counting from 1
     */
    boolean reachesBeyond(RowCursor later, Bytes changed, long distance) {
        return false;
    }

    /** Starts a run at a row. The stored results of all rows before it are right. */
    abstract void begin(RowCursor first);

    /** Sets {@link #slot} for the row that began the run, or else for the one after the previous call's. */
    abstract void compute(RowCursor current);

    final void run() {
        if (change.toFirst().atEnd()) {
            return;
        }
        boolean everyRow = prepare();
        change.toFirst();
        done.clear();
        if (everyRow) {
            runFrom(row.toFirst(), true);
            return;
        }
        do {
            runFrom(firstAffected(), false);
        } while (!row.atEnd() && !change.atEnd());
    }

    private RowCursor firstAffected() {
        row.seek(change.key());
        for (long distance = 1; row.previous(); distance++) {
            if (row.key().compareContent(done) <= 0 || !seesAhead(row, change.key(), distance)) {
                row.next();
                break;
            }
        }
        return row;
    }

    private void runFrom(RowCursor first, boolean toEnd) {
        if (first.atEnd()) {
            return;
        }
        begin(first);
        boolean passedChange = false;
        long distance = 0;
        for (; !row.atEnd(); row.next()) {
            while (!toEnd && !change.atEnd() && !row.isBefore(change.key())) {
                latestChange.set(change.key());
                change.next();
                passedChange = true;
                distance = 0;
            }
            distance = slot.isNew(row) ? 0 : distance + 1;
            compute(row);
            if (!slot.store(row) && passedChange && !reachesBeyond(row, latestChange, distance)) {
                done.set(row.key());
                return;
            }
        }
    }
}
