package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.iceberg.SinkDefinition.Upserts;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.commit.TableOwner;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.iceberg.parquet.DataFileWriter.Placements;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.iceberg.upkeep.Rewrite;
import io.frazil.iceberg.upkeep.Upkeep;
import io.frazil.iceberg.upsert.PrimaryKey;
import io.frazil.iceberg.upsert.UpsertWriter;
import io.frazil.log.spool.Chunk;
import io.frazil.log.spool.ChunkReader;
import io.frazil.log.spool.Spool;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Moves spooled epochs into the table exactly once, and keeps the table up. Serves one thread.
 *
 * <p>Whenever the table is read afresh, as it is after every failure, its marker says how far it has come.
 */
final class TableWriter implements TableOwner, AutoCloseable {
    private final Spool spool;
    private final Runnable checkAborted;
    private final OwnedTable owned;
    private final Upkeep upkeep;
    private final @Nullable UpsertWriter upserts;
    private SinkTable table;
    private History history;

    /** The furthest that a commit of this sink can have come: local history at the start, then the latest attempt. */
    private Boundary furthest;

    /**
     * A writer that goes on from {@code known}.
     *
     * @param isHeld whether a reader may still need a snapshot
     */
    TableWriter(
            SinkTable table,
            SinkFiles files,
            History known,
            Boundary published,
            Predicate<Snapshot> isHeld,
            Runnable checkAborted,
            InstantSource clock) {
        this.table = table;
        this.checkAborted = checkAborted;
        spool = files.spool();
        history = known;
        furthest = published;
        owned = new OwnedTable(table.known(), this, files.unsettled());
        Upserts wanted = table.definition().upserts();
        upserts = wanted == null
                ? null
                : new UpsertWriter(owned, wanted.copyOnWrite(), files.storage(), files.index(), checkAborted);
        upkeep = new Upkeep(owned, table.definition().upkeep(), this::columnsIn, isHeld, this::commit, clock);
    }

    /** Checks the table, finds out how far it has come, and tidies up. Writes nothing unless a commit was cut short. */
    History recover() {
        return attempt(() -> {
            owned.tidy();
            owned.read();
        });
    }

    /** Brings the table up to {@code target}. After a failure it may be called again, with any later target. */
    History commit(Boundary target, SinkDefinition definition) {
        table = table.withDefinition(definition);
        return attempt(() -> {
            owned.own();
            if (target.marker().epoch() > history.upTo().marker().epoch()) {
                furthest = target;
                evolve();
                write(target);
                history = SinkTable.history(owned.current(), table.target(), target);
            }
        });
    }

    /** Makes a snapshot the current one, and leaves the marker where it is. */
    History rollBack(long snapshotId) {
        return attempt(() -> {
            owned.release(); // a compaction that is under way has read files that may go
            owned.commitMetadata(Map.of(), base -> {
                if (base.snapshot(snapshotId) == null) {
                    throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            SinkTable.describe(table.definition()) + " has no snapshot " + snapshotId);
                }
                return TableMetadata.buildFrom(base)
                        .setBranchSnapshot(snapshotId, SnapshotRef.MAIN_BRANCH)
                        .build();
            });
            history = SinkTable.history(owned.current(), table.target(), history.upTo());
        });
    }

    /** Does some upkeep, and returns how long until there may be more. */
    Duration keepUp(BooleanSupplier shouldYield) {
        return table.target().hasForeignRows(history.upTo()) ? Upkeep.NEVER : upkeep.step(shouldYield);
    }

    boolean hasUnsettledFiles() {
        return owned.hasUnsettledFiles();
    }

    History history() {
        return history;
    }

    @Override
    public void close() {
        owned.release();
        if (upserts != null) {
            upserts.close();
        }
    }

    /** Accepts only a marker that this sink can have left. */
    @Override
    public void catchUp(TableMetadata metadata) {
        Marker found = MarkerProperties.read(metadata.properties());
        Boundary known = history.upTo();
        if (Objects.equals(found, expectedMarker())) {
            history = SinkTable.history(metadata, table.target(), known);
            return;
        }
        if (found != null && !found.sinkId().equals(known.marker().sinkId())) {
            throw table.conflict("has been written by another sink");
        }
        if (found == null || found.epoch() < known.marker().epoch()) {
            throw table.conflict("has lost commits of this sink, which had reached epoch "
                    + known.marker().epoch());
        }
        if (found.epoch() > furthest.marker().epoch()) {
            throw table.conflict("is at epoch " + found.epoch() + ", ahead of this sink's local history")
                    .withHint("The data folder may be older than the table. Drop the sink and create it again.");
        }
        Spool.Extent landed = spool.measure(known.position(), furthest.position(), found.epoch());
        if (known.marker().rows() + landed.rows() != found.rows()) {
            throw table.conflict("differs from this sink's local history at epoch " + found.epoch());
        }
        history = SinkTable.history(metadata, table.target(), new Boundary(found, landed.end()));
    }

    @Override
    public Map<String, String> summary() {
        Marker marker = expectedMarker();
        return marker == null ? Map.of() : MarkerProperties.write(marker);
    }

    private History attempt(Runnable step) {
        try {
            step.run();
            return history;
        } catch (RuntimeException | OutOfMemoryError e) {
            owned.release();
            throw e;
        }
    }

    private void evolve() {
        List<Field> columns = table.definition().columns();
        if (!table.mapping(owned.current()).isCurrent(columns)) {
            owned.commitMetadata(Map.of(), base -> table.mapping(base).evolve(base, columns));
        }
    }

    private void write(Boundary target) {
        Map<String, String> marker = new HashMap<>(MarkerProperties.write(target.marker()));
        marker.put(MarkerProperties.UPSERTS, Boolean.toString(upserts != null));
        boolean replacesAll = table.target().hasForeignRows(history.upTo());
        long from = history.upTo().position();
        Supplier<ChunkReader> chunks = () -> spool.read(from, target.position());
        if (from == target.position() && !replacesAll) {
            owned.commitMetadata(marker, UnaryOperator.identity());
        } else if (upserts != null) {
            PrimaryKey key = new PrimaryKey(
                    table.definition().columns(), table.definition().key());
            if (replacesAll) {
                upserts.replaceAll(chunks, columnsIn(owned.current()), key, marker);
            } else {
                upserts.commit(chunks, columnsIn(owned.current()), key, marker);
            }
        } else {
            owned.commitSnapshot(marker, OwnedTable.appending(writeFiles(chunks)));
        }
    }

    private List<DataFile> writeFiles(Supplier<ChunkReader> spooled) {
        try (ChunkReader chunks = spooled.get();
                DataFileWriter files = DataFileWriter.of(owned.own(), columnsIn(owned.current()), Placements.IGNORED)) {
            for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
                checkAborted.run();
                files.write(chunk);
            }
            return files.finish();
        }
    }

    private void commit(Rewrite rewrite) {
        if (upserts == null) {
            rewrite.commit(owned);
        } else {
            upserts.commit(
                    rewrite,
                    columnsIn(owned.current()).select(table.definition().key()));
        }
        history = SinkTable.history(owned.current(), table.target(), history.upTo());
    }

    /** The sink's columns that the table has been given so far. */
    private StoredColumns columnsIn(TableMetadata metadata) {
        int count = table.mapping(metadata).columns().size();
        List<Field> columns = table.definition().columns();
        if (count > columns.size()) {
            throw table.conflict("has columns of this sink that are ahead of its local history");
        }
        return new StoredColumns(
                table.mapping(metadata).schema(metadata, columns.subList(0, count)),
                Field.types(columns.subList(0, count)));
    }

    private @Nullable Marker expectedMarker() {
        Marker last = history.upTo().marker();
        return last.epoch() == Marker.NO_EPOCH ? table.target().predecessor() : last;
    }
}
