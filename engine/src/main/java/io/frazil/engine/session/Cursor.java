package io.frazil.engine.session;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.ReferenceCount;
import io.frazil.core.session.LiveCursor;
import io.frazil.core.type.Field;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** What DECLARE makes: rows that are taken by instalments. */
public final class Cursor {
    private final String name;
    private final List<Field> columns;
    private final BatchCursor rows;
    private final BufferAllocator allocator;

    /** The session holds one, and each instalment that is being sent, which may outlast the transaction. */
    private final ReferenceCount references;

    private @Nullable Batch batch;
    private int row;
    private long copiesLeft;
    private boolean started;
    private boolean ended;

    /** Once rows may have been lost to an error, every later FETCH fails. */
    private @Nullable SqlException failure;

    /** Takes over {@code rows}. */
    public Cursor(String name, List<Field> columns, BatchCursor rows, BufferAllocator allocator) {
        this.name = name;
        this.columns = columns;
        this.rows = rows;
        this.allocator = allocator;
        references = new ReferenceCount(rows::close);
    }

    public List<Field> columns() {
        return columns;
    }

    /**
     * The next {@code count} rows. Of rows that arrive over time, it gives those that come within {@code timeout} or,
     * without one, waits for the first and gives those that are there by then.
     */
    public LiveCursor fetch(long count, Optional<Duration> timeout) {
        if (count == 0 && started && !ended) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward");
        }
        references.retain();
        return new Instalment(count, timeout.orElse(null));
    }

    void close() {
        references.release();
    }

    private boolean hasRowAtHand() {
        while (copiesLeft == 0 && batch != null && row + 1 < batch.size()) {
            copiesLeft = batch.weight(++row);
        }
        if (copiesLeft == 0) {
            batch = null;
        }
        return copiesLeft > 0;
    }

    private final class Instalment implements LiveCursor {
        private final Workspace workspace = new Workspace(allocator);
        private final Batch taken = workspace.newBatch(Field.types(columns));
        private final long startNanos = System.nanoTime();
        private final long count;
        private final @Nullable Duration timeout;
        private long given;
        private boolean finished;

        Instalment(long count, @Nullable Duration timeout) {
            this.count = count;
            this.timeout = timeout;
        }

        @Override
        public boolean awaitReady(long nanos) {
            long patience = patienceNanos();
            return given == count
                    || ended
                    || failure != null
                    || hasRowAtHand()
                    || arrives(Math.min(nanos, patience))
                    || patience <= nanos;
        }

        @Override
        public @Nullable Batch next() {
            if (given == count || !advance()) {
                finished = true;
                return null;
            }
            taken.clear();
            while (given < count && !taken.isFull() && hasRowAtHand()) {
                long copies = Math.min(copiesLeft, count - given);
                taken.appendRow(requireNonNull(batch), row, copies);
                copiesLeft -= copies;
                given += copies;
            }
            started = true;
            finished = given == count;
            return taken;
        }

        private boolean advance() {
            while (failure == null && !ended && !hasRowAtHand() && arrives(patienceNanos())) {
                pull();
            }
            // The rows before the end of a subscription are good, so its error waits for the next FETCH.
            if (failure != null && (given == 0 || !(rows instanceof LiveCursor))) {
                throw failure;
            }
            return hasRowAtHand();
        }

        private void pull() {
            row = -1;
            try {
                batch = rows.next();
                ended = batch == null;
            } catch (SqlException e) {
                failure = e;
            }
        }

        private boolean arrives(long nanos) {
            return !(rows instanceof LiveCursor live) || live.awaitReady(nanos);
        }

        private long patienceNanos() {
            if (timeout == null) {
                return given == 0 ? Long.MAX_VALUE : 0;
            }
            return Math.max(0, timeout.toNanos() - (System.nanoTime() - startNanos));
        }

        @Override
        public void close() {
            if (!finished && given > 0 && failure == null) {
                failure = new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal \"" + name + "\" cannot be run")
                        .withDetail("An earlier FETCH was interrupted, and its rows are lost.");
            }
            workspace.close();
            references.release();
        }
    }
}
