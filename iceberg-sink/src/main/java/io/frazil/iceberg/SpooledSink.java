package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.commit.UnsettledFiles;
import io.frazil.iceberg.scan.SnapshotPins;
import io.frazil.log.Storage;
import io.frazil.log.spool.Spool;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** Puts a sink's parts together: rows go through the intake to the spool, and the committer takes them from there. */
final class SpooledSink implements Sink {
    private final Storage storage;
    private final Path folder;
    private final RejectedRows rejected;
    private final long quotaBytes;
    private final Spool spool;
    private final UnsettledFiles unsettled;
    private final Progress progress;
    private final SnapshotPins pins = new SnapshotPins();
    private volatile SinkTable table;
    private Intake intake;
    private HistoryReader historyReader;
    private boolean evolved;
    private Boundary end;
    private @Nullable Committer committer;
    private HeldRows observer = (row, weight) -> {};
    private Runnable whenClosed = () -> {};
    private volatile boolean closed;

    /** The snapshot that a sink would read if it were recovered now. */
    private volatile @Nullable Long durableSnapshotId;

    /** Held while a checkpoint's thread uses the spool, which a DROP may be about to close. */
    private final Object spoolLock = new Object();

    SpooledSink(
            Storage storage, Path folder, SinkTable table, SinkState state, long quotaBytes, RejectedRows rejected) {
        this.storage = storage;
        this.folder = folder;
        this.table = table;
        this.rejected = rejected;
        this.quotaBytes = quotaBytes;
        SinkDefinition definition = table.definition();
        end = state.end();
        durableSnapshotId = state.committed().snapshotId();
        spool = new Spool(storage, folder.resolve("spool"), end.position());
        unsettled = new UnsettledFiles(storage, folder.resolve("unsettled"));
        intake = Intake.of(table, spool, storage, folder, rejected);
        progress = new Progress(state, definition, quotaBytes / 2);
        historyReader = new HistoryReader(table, pins);
    }

    @Override
    public void accept(Batch batch) {
        intake.accept(batch);
    }

    @Override
    public void filled() {
        intake.filled();
    }

    @Override
    public void evolve(SinkDefinition definition) {
        table = table.withDefinition(definition);
        intake.close();
        intake = Intake.of(table, spool, storage, folder, rejected);
        intake.observe(observer);
        historyReader = new HistoryReader(table, pins);
        evolved = true;
    }

    @Override
    public void endEpoch(long epoch, List<SourceOffset> offsets) {
        Marker last = end.marker();
        if (epoch <= last.epoch()) {
            throw new IllegalArgumentException("epoch " + epoch + " is not after epoch " + last.epoch());
        }
        long rows = intake.endEpoch(epoch);
        if (rows > 0
                || evolved
                || table.target().hasForeignRows(end)
                || !Set.copyOf(offsets).equals(Set.copyOf(last.offsets()))) {
            end = new Boundary(new Marker(last.sinkId(), epoch, last.rows() + rows, offsets), spool.end());
            progress.ended(end, table.definition());
            evolved = false;
        }
    }

    @Override
    public void observe(HeldRows rows) {
        observer = rows;
        intake.observe(rows);
    }

    @Override
    public void whenSnapshotChanges(Runnable action) {
        progress.whenSnapshotChanges(action);
    }

    @Override
    public SinkView view() {
        return new SpooledView(historyReader, progress.committed(), spool, end);
    }

    @Override
    public SinkState freeze() {
        return new SinkState(table.target(), progress.committed(), end);
    }

    @Override
    public void publish(long epoch) {
        progress.publish(epoch);
    }

    @Override
    public Optional<RestoredTable> findNewerTable() {
        return RestoredTable.find(table, unsettled, this::freeze, (committed, newEnd) -> {
            end = newEnd;
            progress.reached(committed);
            progress.ended(newEnd, table.definition());
        });
    }

    @Override
    public synchronized void start() {
        if (committer == null && !closed) {
            SinkFiles files = new SinkFiles(storage, spool, unsettled, folder.resolve("index"));
            committer = new Committer(table, files, progress, this::isHeld);
        }
    }

    @Override
    public void setPaused(boolean paused) {
        progress.setPaused(paused);
    }

    @Override
    public void syncSpool() {
        synchronized (spoolLock) {
            if (!closed) {
                spool.sync();
            }
        }
    }

    @Override
    public void checkpointed(SinkState durable) {
        durableSnapshotId = durable.committed().snapshotId();
        synchronized (spoolLock) {
            if (!closed) {
                spool.trim(durable.committed().upTo().position());
            }
        }
    }

    @Override
    public CompletableFuture<Void> flush() {
        return progress.flush();
    }

    @Override
    public CompletableFuture<Void> rollBack(long snapshotId) {
        return progress.askForRollback(snapshotId);
    }

    @Override
    public SinkStatus status() {
        return progress.status();
    }

    @Override
    public boolean isFull() {
        return progress.status().spooledBytes() >= quotaBytes;
    }

    @Override
    public void drop() {
        shutDown(true);
        spool.whenUnpinned(() -> storage.delete(folder));
    }

    @Override
    public void close() {
        shutDown(false);
    }

    boolean writesTo(SinkDefinition other) {
        return table.definition().hasSameTable(other);
    }

    synchronized void whenClosed(Runnable action) {
        whenClosed = action;
    }

    /** A checkpoint that is on its way to disk, or a view that is being made, has a snapshot after the durable one. */
    private boolean isHeld(Snapshot snapshot) {
        Long durable = durableSnapshotId;
        return durable == null
                || durable == snapshot.snapshotId()
                || pins.pinned().contains(snapshot.snapshotId());
    }

    private synchronized void shutDown(boolean commitFirst) {
        if (closed) {
            return;
        }
        if (committer != null) {
            committer.finish(commitFirst);
        }
        progress.close();
        progress.abandonRequests();
        whenClosed.run();
        synchronized (spoolLock) {
            try (spool;
                    unsettled) {
                intake.close();
                spool.sync(); // a checkpoint that froze this sink may still be on its way to disk
            } finally {
                closed = true;
            }
        }
    }
}
