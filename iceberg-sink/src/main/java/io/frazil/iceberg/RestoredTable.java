package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.commit.TableOwner;
import io.frazil.iceberg.commit.UnsettledFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * The table of a sink that was restored from a backup and has not started, when the table has gone on without it.
 * One of {@link #adopt}, {@link #rewind} and {@link #clear} makes the two agree again.
 *
 * <p>The restored sink will use the epochs that the lost history used, so it takes a new identifier: the table's, a
 * slash, the epoch that the table had reached, and a random part. A later restore reads from that how much of its own
 * backup's history the table has, and a server that still writes the lost history stops.
 */
public final class RestoredTable {
    private static final char FORK = '/';

    private final SinkTable table;
    private final UnsettledFiles unsettled;
    private final Supplier<SinkState> local;
    private final BiConsumer<History, Boundary> goOnFrom;
    private final Marker found;
    private final String newId;

    private RestoredTable(
            SinkTable table,
            UnsettledFiles unsettled,
            Supplier<SinkState> local,
            BiConsumer<History, Boundary> goOnFrom,
            Marker found) {
        this.table = table;
        this.unsettled = unsettled;
        this.local = local;
        this.goOnFrom = goOnFrom;
        this.found = found;
        newId = found.sinkId() + FORK + found.epoch() + "-"
                + Integer.toHexString(ThreadLocalRandom.current().nextInt());
    }

    /** Gives nothing if the table is within the sink's own history, and throws if it is no later state of that. */
    static Optional<RestoredTable> find(
            SinkTable table,
            UnsettledFiles unsettled,
            Supplier<SinkState> local,
            BiConsumer<History, Boundary> goOnFrom) {
        Marker found = explained(
                table,
                () -> MarkerProperties.read(table.open(location -> {}).current().properties()));
        Marker own = local.get().end().marker();
        if (found == null
                || found.equals(table.target().predecessor())
                || (found.sinkId().equals(own.sinkId()) && found.epoch() <= own.epoch())) {
            return Optional.empty();
        }
        if (!original(found).equals(original(own))) {
            throw table.conflict("has been written by another sink since the backup");
        }
        if (!table.definition().isUpsert() && !holdsAllOf(found, own)) {
            throw table.conflict("has been continued from another backup, and lacks rows of this one");
        }
        return Optional.of(new RestoredTable(table, unsettled, local, goOnFrom, found));
    }

    private static String original(Marker marker) {
        int fork = marker.sinkId().indexOf(FORK);
        return fork < 0 ? marker.sinkId() : marker.sinkId().substring(0, fork);
    }

    private static boolean holdsAllOf(Marker found, Marker own) {
        String prefix = own.sinkId() + FORK;
        return found.sinkId().equals(own.sinkId())
                || (found.sinkId().startsWith(prefix)
                        && Long.parseLong(found.sinkId()
                                        .substring(prefix.length())
                                        .split("-", 2)[0])
                                >= own.epoch());
    }

    /** How far the table has come. */
    public Marker marker() {
        return found;
    }

    /** How many more rows the table was given than the sink has taken by now. */
    public long rowsAhead() {
        return found.rows() - local.get().end().marker().rows();
    }

    /** Leaves the table's rows as they are, and takes them to be all that the sink had up to {@code epoch}. */
    public void adopt(long epoch) {
        Boundary end = endAt(epoch, found.rows());
        commit(end, end, (owned, marker) -> owned.commitMetadata(marker, UnaryOperator.identity()));
    }

    /** Takes the table back to the last snapshot that the sink knows of, or returns false if that has expired. */
    public boolean rewind() {
        SinkState state = local.get();
        Long snapshotId = state.committed().snapshotId();
        if (snapshotId != null
                && explained(table, () -> table.open(location -> {}).current().snapshot(snapshotId)) == null) {
            return false;
        }
        commit(renamed(state.committed().upTo()), renamed(state.end()), (owned, marker) -> {
            if (snapshotId == null) {
                deleteAll(owned, marker);
            } else {
                owned.commitMetadata(
                        marker,
                        base -> TableMetadata.buildFrom(base)
                                .setBranchSnapshot(snapshotId, SnapshotRef.MAIN_BRANCH)
                                .build());
            }
        });
        return true;
    }

    /** Empties the table, and forgets the sink's rows up to {@code epoch}. It must then be given all of them again. */
    public void clear(long epoch) {
        Boundary end = endAt(epoch, 0);
        commit(end, end, RestoredTable::deleteAll);
    }

    private static void deleteAll(OwnedTable owned, Map<String, String> marker) {
        owned.commitSnapshot(marker, api -> api.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()));
    }

    private Boundary endAt(long epoch, long rows) {
        Boundary end = local.get().end();
        return new Boundary(new Marker(newId, epoch, rows, end.marker().offsets()), end.position());
    }

    /** Epochs count from 1, so 0 can stand in a table for a sink that has committed none. */
    private Boundary renamed(Boundary boundary) {
        Marker old = boundary.marker();
        return new Boundary(
                new Marker(newId, Math.max(0, old.epoch()), old.rows(), old.offsets()), boundary.position());
    }

    private void commit(Boundary committed, Boundary end, BiConsumer<OwnedTable, Map<String, String>> change) {
        TableMetadata after = explained(table, () -> {
            OwnedTable owned = new OwnedTable(table.known(), new Owner(), unsettled);
            Map<String, String> properties = new HashMap<>(MarkerProperties.write(committed.marker()));
            properties.putAll(table.mapping(owned.current())
                    .forgettingAfter(table.definition().columns().size()));
            change.accept(owned, properties);
            return owned.current();
        });
        goOnFrom.accept(SinkTable.history(after, table.target(), committed), end);
    }

    private static <T extends @Nullable Object> T explained(SinkTable table, Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            throw SinkTable.explain("reconcile with", table.definition(), e);
        }
    }

    private final class Owner implements TableOwner {
        @Override
        public void catchUp(TableMetadata metadata) {
            if (!found.equals(MarkerProperties.read(metadata.properties()))) {
                throw new SqlException(
                        SqlState.OBJECT_IN_USE,
                        "another server is still writing to " + SinkTable.describe(table.definition()));
            }
        }

        @Override
        public Map<String, String> summary() {
            return MarkerProperties.write(found);
        }
    }
}
