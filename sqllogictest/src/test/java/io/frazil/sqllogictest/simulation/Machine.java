package io.frazil.sqllogictest.simulation;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.login.User;
import io.frazil.core.option.Vault;
import io.frazil.core.session.NoClient;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.engine.Engine;
import io.frazil.engine.EngineOptions;
import io.frazil.engine.worker.Parallelism;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.LocalDisk;
import io.frazil.sqllogictest.SteppedClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A data folder, a clock, and the engine that runs on them in one life after another. */
final class Machine implements AutoCloseable {
    private final Path data;
    private final DiskRecord record;
    private final SteppedClock clock = new SteppedClock();
    private final List<Throwable> unexplained = new CopyOnWriteArrayList<>();
    private SimulatedDisk disk;
    private NativeFiles nativeFiles;
    private CompletableFuture<Void> cut;
    private Engine engine;
    private volatile Session session;

    /** {@code data} is made here, and deleted by {@link #close}. */
    Machine(Path data) throws IOException {
        this.data = Files.createDirectory(data);
        record = new DiskRecord(data);
        // A server that ran earlier in this process has pointed it at a folder that is gone.
        System.clearProperty("org.sqlite.tmpdir");
    }

    Path dataFolder() {
        return data;
    }

    SteppedClock clock() {
        return clock;
    }

    SimulatedDisk disk() {
        return disk;
    }

    Topics topics() {
        return engine.topics();
    }

    /** Starts the engine with seeded settings and an armed fault. If that struck, the disk is cut afterwards. */
    void start(Random chance, Fault fault, int afterChanges) throws IOException {
        NativeFiles files = new NativeFiles(data);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        SimulatedDisk newDisk = new SimulatedDisk(record, data.resolve("warehouse"), () -> {
            files.keepNewestCheckpoint();
            ended.complete(null);
        });
        nativeFiles = files;
        cut = ended;
        disk = newDisk;
        disk.arm(fault, afterChanges);
        EngineOptions options = new EngineOptions(
                data,
                (2L << chance.nextInt(3)) << 20,
                new Parallelism(1 + chance.nextInt(3), 0),
                chance.nextInt(6) == 0 ? Duration.ofMillis(25) : Duration.ofDays(1),
                clock,
                disk,
                failure -> halt(newDisk, failure));
        try {
            engine = Engine.open(options, new Vault(), scratch -> {});
            reconnect();
        } catch (RuntimeException e) {
            if (!disk.hasStruck()) {
                throw e;
            }
            disk.cut();
        }
        disk.arm(Fault.NONE, 0);
    }

    /** Replaces the session, which rolls back what it had begun. */
    void reconnect() {
        if (session != null) {
            rollBack(session::close);
        }
        session = engine.open(User.ADMINISTRATOR, Map.of(), new NoClient());
        cancelOnceCut(session, cut);
    }

    /** Stops the engine. If the disk is cut by then, the folder is put back as it was at the cut. */
    void stop(boolean losesPower, Random chance) throws IOException {
        closeEngine();
        if (losesPower) {
            disk.cut();
            record.losePower(chance);
        }
        if (disk.isCut()) {
            nativeFiles.keepCatalog();
            new LocalDisk().delete(data);
            record.writeOut();
            nativeFiles.writeOut();
        }
        if (!unexplained.isEmpty()) {
            throw new AssertionError("the engine stopped although its disk had not failed", unexplained.get(0));
        }
    }

    /** Whether the engine has crashed, or is about to stop because its disk has failed. */
    boolean isEnding() {
        if (disk.hasFailed()) {
            cut.copy().completeOnTimeout(null, 5, SECONDS).join();
        }
        return disk.isCut();
    }

    /** Runs one statement, whose columns must all be integers, and gives its rows. */
    List<List<Long>> sql(String text) {
        List<List<Long>> rows = new ArrayList<>();
        try {
            Result result = session.execute(session.prepare(session.parse(text).get(0), List.of()), List.of(), true);
            if (result instanceof Result.Rows found) {
                try (BatchCursor cursor = found.cursor()) {
                    cursor.drainTo(batch -> addRows(batch, rows));
                }
            }
            session.sync();
        } catch (RuntimeException e) {
            rollBack(session::fail);
            throw new Unanswered(text, e);
        }
        if (disk.isCut()) {
            throw new Unanswered(text, null);
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        try {
            closeEngine();
        } finally {
            new LocalDisk().delete(data);
        }
    }

    /** Undoing a CREATE takes a commit, which an engine that is stopping refuses. */
    private void rollBack(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            throw new Unanswered("roll back", e);
        }
    }

    /** What a server does in the place of this is to end its process. */
    private void halt(SimulatedDisk used, Throwable failure) {
        if (!used.hasFailed() && !used.isCut()) {
            unexplained.add(failure);
        }
        used.cut();
    }

    /** A statement may be waiting for the lake, which a cut takes away. */
    private void cancelOnceCut(Session running, CompletableFuture<Void> ended) {
        var unused = ended.thenRunAsync(
                () -> {
                    if (session == running) {
                        running.cancel();
                        cancelOnceCut(running, ended);
                    }
                },
                CompletableFuture.delayedExecutor(10, MILLISECONDS, Runnable::run));
    }

    private void closeEngine() throws IOException {
        try (Engine closing = engine;
                Session ending = session) {
            engine = null;
            session = null;
        } catch (RuntimeException e) {
            if (!disk.hasFailed() && !disk.isCut()) {
                throw e;
            }
            disk.cut();
        }
    }

    private static void addRows(Batch batch, List<List<Long>> rows) {
        for (int row = 0; row < batch.size(); row++) {
            List<Long> values = new ArrayList<>();
            for (int column = 0; column < batch.width(); column++) {
                values.add(batch.column(column).getLong(row));
            }
            for (long copy = 0; copy < batch.weight(row); copy++) {
                rows.add(values);
            }
        }
    }
}
