package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.commit.UnsettledFiles;
import io.frazil.log.Storage;
import io.frazil.log.spool.Spool;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A sink without its thread, so that a test decides when it commits and how far its upkeep gets. It has no readers. */
final class SteppedSink implements BatchConsumer, AutoCloseable {
    private final SinkTable table;
    private final SinkFiles files;
    private final Intake intake;
    private final TableWriter writer;
    private Boundary end;
    private Duration passed = Duration.ZERO;

    SteppedSink(Warehouse warehouse, Storage storage, Path folder, SinkDefinition definition, SinkState state) {
        table = new SinkTable(() -> warehouse.catalog(definition.catalog()), definition, state.target());
        end = state.end();
        files = new SinkFiles(
                storage,
                new Spool(storage, folder.resolve("spool"), end.position()),
                new UnsettledFiles(storage, folder.resolve("unsettled")),
                folder.resolve("index"));
        intake = Intake.of(table, files.spool(), storage, folder, (reason, copies) -> {
            throw reason;
        });
        writer = new TableWriter(
                table,
                files,
                state.committed(),
                end,
                snapshot -> false,
                () -> {},
                () -> Instant.now().plus(passed));
    }

    @Override
    public void accept(Batch batch) {
        intake.accept(batch);
    }

    /** Ends the next epoch, and gives the state that a checkpoint would keep. */
    SinkState endEpoch() {
        Marker last = end.marker();
        long epoch = Math.max(0, last.epoch()) + 1;
        long rows = last.rows() + intake.endEpoch(epoch);
        end = new Boundary(
                new Marker(last.sinkId(), epoch, rows, List.of()), files.spool().end());
        return new SinkState(table.target(), writer.history(), end);
    }

    /** Commits the epochs that have ended. */
    void commit() {
        writer.commit(end, table.definition());
    }

    void endAndCommit() {
        endEpoch();
        commit();
    }

    /** Puts the clock of upkeep forward. */
    void letPass(Duration time) {
        passed = passed.plus(time);
    }

    void rollBack(long snapshotId) {
        writer.rollBack(snapshotId);
    }

    /** Takes the least step of upkeep, and returns whether more is due at once. */
    boolean keepUpALittle() {
        return writer.keepUp(() -> true).isZero();
    }

    /** Goes on until nothing is due or a step has failed. */
    void keepUp() {
        boolean more = true;
        while (more) {
            more = keepUpALittle();
        }
    }

    @Override
    public void close() {
        writer.close();
        intake.close();
        files.unsettled().close();
        files.spool().close();
    }
}
