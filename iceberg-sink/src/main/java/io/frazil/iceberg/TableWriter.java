package io.frazil.iceberg;

import io.frazil.core.type.Field;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.log.spool.Chunk;
import io.frazil.log.spool.ChunkReader;
import io.frazil.log.spool.Spool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.jspecify.annotations.Nullable;

/**
 * Moves spooled epochs into the table exactly once. Serves one thread.
 *
 * <p>There is one way back from every failure, be it a crash, an outage or a lost reply: {@link #takeOver}. It reads the
 * marker, and commits a new writer token on the very version that it read. That swap defeats any attempt still in
 * flight, and the token stops an older writer from retrying. So the marker is then final, and the files of attempts that
 * did not land can be deleted.
 */
final class TableWriter {
    private static final String WRITER_TOKEN = "frazil.writer";

    private final SinkTable table;
    private final Spool spool;
    private final UnsettledFiles unsettled;
    private final BooleanSupplier aborted;
    private final String writerId = UUID.randomUUID().toString();
    private final ExecutorService thisThread = MoreExecutors.newDirectExecutorService();
    private History history;

    /** The furthest that a commit of this sink can have come: local history at the start, then the latest attempt. */
    private Boundary furthest;

    private String tableLocation = "";
    private int takeOvers;
    private boolean hasOwned;

    /** The handle that took the table over, unless something has failed since. */
    private @Nullable TableOperations owned;

    TableWriter(
            SinkTable table,
            Spool spool,
            UnsettledFiles unsettled,
            History known,
            Boundary published,
            BooleanSupplier aborted) {
        this.table = table;
        this.spool = spool;
        this.unsettled = unsettled;
        this.aborted = aborted;
        history = known;
        furthest = published;
    }

    /** Checks the table, finds out how far it has come, and tidies up. Writes nothing unless a commit was cut short. */
    History recover() {
        if (unsettled.isEmpty()) {
            history = catchUp(table.open(location -> {}).current());
        } else {
            owned = takeOver();
        }
        return history;
    }

    /** Brings the table up to {@code target}. After a failure it may be called again, with any later target. */
    History commit(Boundary target) {
        TableOperations operations = owned;
        owned = null;
        if (operations == null) {
            operations = takeOver();
        }
        if (target.marker().epoch() > history.upTo().marker().epoch()) {
            furthest = target;
            append(operations, target);
            TableMetadata committed = operations.refresh();
            checkOwnership(committed, target.marker());
            history = SinkTable.history(committed, target);
            unsettled.settle(committed, target.marker(), operations.io());
        }
        owned = operations;
        return history;
    }

    private TableOperations takeOver() {
        TableOperations operations = table.open(this::noteUnsettled);
        TableMetadata base = operations.current();
        tableLocation = base.location();
        History found = catchUp(base);
        if (hasOwned && !base.property(WRITER_TOKEN, "").startsWith(writerId)) {
            throw table.conflict("has been taken over by another writer");
        }
        if (base.spec().isPartitioned()) {
            throw table.conflict("has been partitioned, which sinks do not support");
        }
        takeOvers++;
        new GuardedOperations(operations, Map.of(WRITER_TOKEN, token()), this::noteDroppedVersions)
                .commitProperties(base);
        hasOwned = true;
        history = found;
        unsettled.settle(operations.refresh(), found.upTo().marker(), operations.io());
        return operations;
    }

    /** What the table holds, provided that its marker is one that this sink can have left. */
    private History catchUp(TableMetadata metadata) {
        Marker found = MarkerProperties.read(metadata.properties());
        Boundary known = history.upTo();
        if (Objects.equals(found, expectedMarker())) {
            return SinkTable.history(metadata, known);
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
        return SinkTable.history(metadata, new Boundary(found, landed.end()));
    }

    private void append(TableOperations operations, Boundary target) {
        Map<String, String> marker = MarkerProperties.write(target.marker());
        GuardedOperations guarded = new GuardedOperations(operations, marker, (base, next) -> {
            checkOwnership(base, expectedMarker());
            noteDroppedVersions(base, next);
        });
        List<DataFile> files = writeFiles(operations, target);
        if (files.isEmpty()) {
            guarded.commitProperties(operations.refresh());
            return;
        }
        AppendFiles append = table.api(guarded)
                .newAppend()
                .scanManifestsWith(thisThread)
                .writeManifestsWith(thisThread, 1)
                .deleteWith(location -> {}); // after a failure, Iceberg cannot know what has landed
        files.forEach(append::appendFile);
        marker.forEach(append::set);
        append.commit();
    }

    private List<DataFile> writeFiles(TableOperations operations, Boundary target) {
        try (ChunkReader chunks = spool.read(history.upTo().position(), target.position());
                DataFileWriter files = new DataFileWriter(
                        table.api(operations),
                        table.schema(operations.current()),
                        Field.types(table.definition().columns()))) {
            for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
                if (aborted.getAsBoolean()) {
                    throw new CancellationException("the sink is closing");
                }
                files.write(chunk);
            }
            return files.finish();
        }
    }

    /** What happened, if this fails, is for the next {@link #takeOver} to find out. */
    private void checkOwnership(TableMetadata metadata, @Nullable Marker expected) {
        if (!token().equals(metadata.properties().get(WRITER_TOKEN))
                || !Objects.equals(MarkerProperties.read(metadata.properties()), expected)) {
            throw new IllegalStateException("its marker changed during the commit");
        }
    }

    private @Nullable Marker expectedMarker() {
        Marker last = history.upTo().marker();
        return last.epoch() == Marker.NO_EPOCH ? table.target().predecessor() : last;
    }

    private String token() {
        return writerId + "/" + takeOvers;
    }

    /** Iceberg deletes old metadata files after the swap, and a crash could come in between. */
    private void noteDroppedVersions(TableMetadata base, TableMetadata next) {
        if (next.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
            base.previousFiles().stream()
                    .filter(version -> !next.previousFiles().contains(version))
                    .forEach(version -> noteUnsettled(version.file()));
        }
    }

    private void noteUnsettled(String location) {
        unsettled.add(furthest.marker().epoch(), location, tableLocation);
    }
}
