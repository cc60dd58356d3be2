package io.frazil.kafka.cdc;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.source.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings a new table to where the stream is, while the stream goes on.
 *
 * <p>The table is published first, and its changes are logged as deferred. Its rows are then copied as of a known
 * position, in units between the stream's. Once the stream has passed that position, one unit repeats the deferred
 * changes that follow it, and later ones are logged as any table's. Until that unit is applied the table has no state of
 * the origin's, so nobody may see it; and after a crash it must be dropped.
 */
public final class TableLoad implements AutoCloseable {
    private static final int UNIT_BYTES = 1 << 20;

    private final Followers.Follower follower;
    private final CaptureDefinition definition;
    private final CaptureLog log;
    private final long firstOffset;
    private final Followers followers;
    private final Supervisor supervisor;
    private final Runnable release;
    private volatile @Nullable TableCopy copy;
    private volatile boolean closed;

    TableLoad(
            Followers.Follower follower,
            CaptureDefinition definition,
            CaptureLog log,
            long firstOffset,
            Followers followers,
            Supervisor supervisor,
            Runnable release) {
        this.follower = follower;
        this.definition = definition;
        this.log = log;
        this.firstOffset = firstOffset;
        this.followers = followers;
        this.supervisor = supervisor;
        this.release = release;
    }

    /** Does all of that, and returns the offset up to which the log must be applied. It waits for the origin. */
    public long run() {
        supervisor.publish(follower.table());
        long copiedAt;
        try (TableCopy rows = new TableCopy(definition.endpoint())) {
            copy = rows;
            checkWanted();
            copiedAt = rows.begin(follower.table());
            logRows(rows);
        }
        Runnable streaming = supervisor.watch();
        try (Origin origin = definition.connect()) {
            origin.fence();
        }
        while (log.position() <= copiedAt) {
            CaptureLog.pause(this::checkWanted);
            streaming.run();
        }
        return repeatDeferred(firstUnitAfter(copiedAt));
    }

    /** Rows are gathered first, so that the stream does not wait for the origin's answer. */
    private void logRows(TableCopy rows) {
        List<Bytes> gathered = new ArrayList<>();
        for (boolean hasMore = true; hasMore; gathered.clear()) {
            for (int bytes = 0; hasMore && bytes < UNIT_BYTES; ) {
                Bytes row = rows.next();
                hasMore = row != null;
                if (row != null) {
                    gathered.add(row);
                    bytes += row.length();
                }
            }
            checkWanted();
            try (CaptureLog.Unit unit = log.begin(this::checkWanted)) {
                gathered.forEach(row -> unit.add(follower.id(), Change.PUT, row));
                unit.commit(log.position());
            }
            log.sync();
        }
    }

    /** The offset of the first transaction that the copy does not have. */
    private long firstUnitAfter(long copiedAt) {
        long[] first = {firstOffset};
        log.read(firstOffset, log.end(), new CaptureLog.Visitor() {
            @Override
            public void change(long table, Change change, ByteReader values, long offset) {}

            @Override
            public void unitEnded(long offset, long position) {
                if (position <= copiedAt) {
                    first[0] = offset;
                }
            }
        });
        return first[0];
    }

    private long repeatDeferred(long from) {
        Bytes copied = new Bytes();
        long end;
        try (CaptureLog.Unit unit = log.begin(this::checkWanted)) {
            log.read(from, log.end(), (table, change, values, offset) -> {
                if (table == Followers.deferred(follower.id())) {
                    unit.add(follower.id(), change, copied.set(values.array(), values.position(), values.remaining()));
                }
            });
            unit.commit(log.position());
            followers.setLoading(follower.id(), false);
            end = log.end();
        }
        log.sync();
        return end;
    }

    private void checkWanted() {
        if (closed) {
            throw new SqlException(SqlState.QUERY_CANCELED, "the copy of a table was cancelled");
        }
    }

    /** On any thread, makes {@link #run} fail if it has not returned. */
    @Override
    public void close() {
        closed = true;
        release.run();
        TableCopy running = copy;
        if (running != null) {
            running.cancel();
        }
    }
}
