package io.frazil.store;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.thread.Daemons;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** The one thread that writes to RocksDB. It runs tasks in the order they were given, and stops at the first failure. */
final class BackgroundWriter implements AutoCloseable {
    /** Work on the database. */
    interface Task {
        void run() throws RocksDBException, IOException;
    }

    private record Queued(long number, long bytes, Task task, Runnable onStored) {}

    private final Database database;
    private final MemoryBudget budget;
    private final Consumer<Throwable> onFailure;
    private final WriteOptions withoutLog = new WriteOptions().setDisableWAL(true);
    private final Thread thread = Daemons.unstarted("frazil-store-writer", this::run);
    private final Queue<Queued> queue = new ArrayDeque<>();
    private final CompletableFuture<Void> failed = new CompletableFuture<>();
    /** Held to replace the base, and to read it together with the runs that it lacks. */
    private final Object baseLock = new Object();

    private long lastQueued;
    private long queuedBytes;
    private boolean stopped;
    private volatile Base base;

    BackgroundWriter(Database database, MemoryBudget budget, Consumer<Throwable> onFailure) {
        this.database = database;
        this.budget = budget;
        this.onFailure = onFailure;
        base = new Base(database, 0);
        thread.setUncaughtExceptionHandler((ignored, failure) -> fail(failure));
        thread.start();
    }

    /** Queues {@code runs}, newest first, to be written to a space. {@code onStored} runs as the base gains them. */
    void write(Space space, List<SortedRun> runs, Combining combining, boolean spaceIsEmpty, Runnable onStored) {
        long bytes = runs.stream().mapToLong(SortedRun::memoryBytes).sum();
        Task task = () -> {
            try (Layer changes =
                    runs.size() == 1 ? runs.get(0).scan(KeyRange.ALL) : MergedLayers.changes(runs, combining)) {
                store(space, changes, combining == Combining.ADD && !spaceIsEmpty);
            }
        };
        submit(bytes, task, onStored);
    }

    void drop(long owner) {
        submit(() -> database.rocks().deleteRange(withoutLog, Space.startOf(owner), Space.startOf(owner + 1)));
    }

    /** Writes one entry at once. Only a task may call it. */
    void put(Space space, byte[] value) throws RocksDBException {
        database.rocks().put(withoutLog, space.stored(new byte[0]), value);
    }

    /** Queues a task that keeps no memory. */
    void submit(Task task) {
        submit(0, task, () -> {});
    }

    /** Queues a task that keeps {@code bytes} of memory until it is done, waiting while too much is queued. */
    private synchronized void submit(long bytes, Task task, Runnable onStored) {
        while (!stopped && bytes > 0 && queuedBytes > budget.limit() / 4) {
            awaitChange();
        }
        if (stopped) {
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "storage has stopped");
        }
        queuedBytes += bytes;
        budget.add(bytes);
        queue.add(new Queued(++lastQueued, bytes, task, onStored));
        notifyAll();
    }

    CompletableFuture<Void> failed() {
        return failed.copy();
    }

    /** Gives {@code reader} the newest base, which the caller releases. No runs become stored while it runs. */
    <T> T withBase(Function<Base, T> reader) {
        synchronized (baseLock) {
            if (!base.references().tryRetain()) {
                throw new SqlException(SqlState.ADMIN_SHUTDOWN, "storage has stopped");
            }
            return reader.apply(base);
        }
    }

    private void run() {
        try {
            for (Queued next = take(); next != null; next = take()) {
                next.task.run();
                Base previous = base;
                Base newest = new Base(database, next.number);
                synchronized (baseLock) {
                    base = newest;
                    next.onStored.run();
                }
                previous.references().release();
                finished(next);
            }
        } catch (RocksDBException | IOException e) {
            fail(e);
        }
    }

    private synchronized @Nullable Queued take() {
        while (queue.isEmpty() && !stopped) {
            awaitChange();
        }
        return queue.poll();
    }

    private synchronized void finished(Queued task) {
        queuedBytes -= task.bytes;
        budget.add(-task.bytes);
        notifyAll();
    }

    private void fail(Throwable failure) {
        stop();
        onFailure.accept(failure);
        failed.complete(null);
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Every caller loops.
    private void awaitChange() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "interrupted while waiting for storage", e);
        }
    }

    private void store(Space space, Layer changes, boolean addsToStored) throws RocksDBException {
        Bytes stored = new Bytes();
        ByteReader reader = new ByteReader();
        EntryBatch batch = new EntryBatch();
        while (changes.next()) {
            Bytes value = changes.isDeletion() ? null : changes.value();
            if (value != null && addsToStored && database.get(space, changes.key(), stored)) {
                long sum = reader.reset(value).readSignedVarint()
                        + reader.reset(stored).readSignedVarint();
                value = sum == 0 ? null : stored.clear().appendSignedVarint(sum);
            }
            batch.add(space, changes.key(), value);
            if (batch.isFull()) {
                batch.drainTo(database.rocks(), withoutLog);
            }
        }
        batch.drainTo(database.rocks(), withoutLog);
    }

    /** Finishes the queued tasks. */
    @Override
    public void close() {
        stop();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        withoutLog.close();
        base.references().release();
    }
}
