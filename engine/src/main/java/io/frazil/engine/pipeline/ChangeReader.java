package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.log.LogReader;
import io.frazil.store.NetRows;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads a relation's net changes from its log, an epoch at a time. It holds nothing back from being trimmed. */
public final class ChangeReader implements AutoCloseable {
    static final String START_AGAIN = "Subscribe again without AS OF, to start from a new snapshot.";

    private final ChangeLog log;
    private final CatalogEntry relation;
    private final Resources resources;
    private final Workspace workspace;
    private final Batch decoded;
    private final Batch decodedErrors;
    private final LogReader records;

    /** Whether {@link #records} is at a record that is yet to be used, and if so its epoch. */
    private boolean atRecord;

    private long recordEpoch;
    private long epoch;
    private volatile long position;

    /** On the loop's thread, so that the log cannot be given up in between. */
    ChangeReader(ChangeLog log, Resources resources) {
        this.log = log;
        this.resources = resources;
        relation = log.relation();
        workspace = new Workspace(resources.allocator());
        List<SqlType> types = relation.layout().types();
        decoded = workspace.newBatch(
                relation.layout().visible().stream().map(types::get).toList());
        decodedErrors = workspace.newBatch(RowErrors.TYPES);
        records = log.records().read(0, 0);
        log.addReader();
    }

    static SqlException notKept(CatalogEntry relation, long epoch) {
        return new SqlException(
                        SqlState.SNAPSHOT_TOO_OLD,
                        "the changes of " + relation.describe() + " after epoch " + epoch + " are no longer kept")
                .withHint(START_AGAIN + " A longer change_retention keeps more.");
    }

    /** The relation as it was when this reader was opened. Its rows have the columns that were visible then. */
    public CatalogEntry relation() {
        return relation;
    }

    public boolean isRecoverable() {
        return log.isRecoverable();
    }

    /** Chooses where to start. */
    public void startAfter(long start) {
        List<ChangeLog.Mark> marks = log.tail().marks();
        position = marks.stream()
                .filter(mark -> mark.stamp().number() <= start)
                .mapToLong(ChangeLog.Mark::position)
                .max()
                .orElseThrow(() -> notKept(relation, start)
                        .withDetail("The earliest epoch to resume from is "
                                + marks.get(0).stamp().number() + "."));
        epoch = start;
    }

    /** The epoch up to which all changes have been given. */
    public long epoch() {
        return epoch;
    }

    /** Whether there is something to read. Any thread may ask. */
    public boolean isBehind() {
        return position < log.tail().position();
    }

    /** Waits until there may be something to read, or {@code nanos} have passed. */
    public void await(long nanos) {
        ChangeLog.Tail tail = log.tail();
        if (position >= tail.position() && tail.ending() == null) {
            try {
                tail.grown().get(nanos, TimeUnit.NANOSECONDS);
            } catch (TimeoutException | ExecutionException e) {
                // The caller looks again in any case.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new SqlException(SqlState.ADMIN_SHUTDOWN, "interrupted while waiting for changes", e);
            }
        }
    }

    /**
     * The net changes of the next epoch that has any records, which becomes {@link #epoch}; or null if there is none
     * yet. It throws where the relation has an error or has come to an end.
     *
     * @param heartbeat is run for every record, and may throw
     */
    public @Nullable BatchCursor next(Runnable heartbeat) {
        ChangeLog.Tail tail = log.tail();
        if (!atRecord && position < tail.position()) {
            records.seek(log.records(), position, tail.position());
            advance();
        }
        while (atRecord && recordEpoch <= epoch) {
            heartbeat.run();
            advance();
        }
        if (atRecord) {
            return readEpoch(heartbeat);
        }
        if (position < tail.position()) {
            return next(heartbeat);
        }
        if (tail.ending() != null) {
            throw tail.ending();
        }
        epoch = Math.max(epoch, tail.epoch());
        return null;
    }

    private BatchCursor readEpoch(Runnable heartbeat) {
        long current = recordEpoch;
        NetRows rows = resources.store().netRows(decoded.types(), resources.allocator());
        try (NetRows errors = resources.store().netRows(RowErrors.TYPES, resources.allocator())) {
            while (atRecord && recordEpoch == current) {
                heartbeat.run();
                ByteReader in = records.record();
                int width = (int) in.readSignedVarint();
                if (width == Dependant.ERRORS) {
                    decode(in, decodedErrors.width(), decodedErrors).drainTo(errors);
                } else {
                    decode(in, width, decoded).drainTo(rows);
                }
                advance();
            }
            errors.drainTo(batch -> raiseNew(batch, current));
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
        epoch = current;
        return rows;
    }

    /** Leaves out the columns that were added after this reader was opened. */
    private static Batch decode(ByteReader in, int width, Batch target) {
        while (in.hasRemaining()) {
            long weight = in.readSignedVarint();
            RowForm.read(in, target);
            for (int added = target.width(); added < width; added++) {
                RowForm.skip(in);
            }
            target.endRow(weight);
        }
        return target;
    }

    private void raiseNew(Batch errors, long failing) {
        for (int row = 0; row < errors.size(); row++) {
            if (errors.weight(row) > 0) {
                throw RowErrors.read(errors, row)
                        .withHint("The " + relation.describe() + " has this error at epoch " + failing
                                + ". Once it can be read again, subscribe without AS OF.");
            }
        }
    }

    private void advance() {
        position = atRecord ? records.nextPosition() : position;
        try {
            atRecord = records.next();
        } catch (SqlException e) {
            ChangeLog.Tail newest = log.tail();
            if (newest.ending() != null) {
                throw newest.ending();
            }
            throw position < newest.marks().get(0).position() ? notKept(relation, epoch) : e;
        }
        if (atRecord) {
            recordEpoch = records.record().readVarint();
        }
    }

    @Override
    public void close() {
        log.removeReader();
        records.close();
        workspace.close();
    }
}
