package io.frazil.store;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import io.frazil.core.type.SqlType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/**
 * Opens relations and states, takes snapshots of them, and checkpoints them together. Thread-safe.
 *
 * <p>An <em>owner</em> is a positive number that the caller never gives to two things, such as a relation's identifier.
 * Each of an owner's relations and states has its own number.
 */
public final class Store implements AutoCloseable {
    private static final Space MANIFEST = new Space(0, 0);
    private static final long FIRST_TEMPORARY_OWNER = 1L << 38;

    private final CheckpointFolder folder;
    private final Database database;
    private final BackgroundWriter writer;
    private final MemoryBudget budget;
    private final AtomicLong collectedBytes = new AtomicLong();
    private final AtomicLong nextTemporaryOwner = new AtomicLong(FIRST_TEMPORARY_OWNER);

    private Store(CheckpointFolder folder, Database database, MemoryBudget budget, Consumer<Throwable> onFailure) {
        this.folder = folder;
        this.database = database;
        this.budget = budget;
        writer = new BackgroundWriter(database, budget, onFailure);
    }

    /**
     * Opens the newest checkpoint under {@code root}, or an empty store.
     *
     * @param budget what changes waiting in memory are counted in
     * @param rocksBytes the memory of RocksDB itself
     * @param onFailure hears of a failed write, after which nothing more is stored
     */
    public static Store open(Path root, MemoryBudget budget, long rocksBytes, Consumer<Throwable> onFailure)
            throws IOException {
        CheckpointFolder folder = new CheckpointFolder(root);
        return new Store(folder, Database.open(folder.restore(), rocksBytes), budget, onFailure);
    }

    /** Call it once recovery is over. Until then no files are merged, which is work that grows with the state. */
    public void startCompacting() {
        database.startCompacting();
    }

    /** What was stored with the newest checkpoint, if there has been one. */
    public Optional<byte[]> manifest() {
        Bytes value = new Bytes();
        return database.get(MANIFEST, new Bytes(), value) ? Optional.of(value.toArray()) : Optional.empty();
    }

    public ColdState state(long owner, int number) {
        Space space = new Space(owner, number);
        return new StoredState(database, writer, space, database.isEmpty(space));
    }

    public StoredRelation relation(long owner, int number, RelationLayout layout) {
        Space space = new Space(owner, number);
        RecentRuns runs = runsOf(space, layout.combining());
        long chunkBytes = chunkBytes();
        EpochChanges changes = switch (layout.kind()) {
            case APPENDED -> new AppendedChanges(runs, limitOf(chunkBytes), nextRowNumber(space));
            case COUNTED -> new CountedChanges(runs, limitOf(chunkBytes), RowForm::write);
            case KEYED -> new KeyedChanges(runs, chunkBytes, layout, keySums(chunkBytes));
        };
        return new StoredRelation(space, layout, runs, changes);
    }

    /** A keyed relation whose changes come in an order in which each makes sense, as those of transactions do. */
    public StoredTable table(long owner, int number, RelationLayout layout) {
        Space space = new Space(owner, number);
        RecentRuns runs = runsOf(space, Combining.REPLACE);
        SequentialChanges changes = new SequentialChanges(runs, limitOf(chunkBytes()), layout);
        return new StoredTable(new StoredRelation(space, layout, runs, changes), layout, changes, writer);
    }

    /** Adds up changes for a reader, of which there may be many at once. */
    public NetRows netRows(List<SqlType> types, BufferAllocator allocator) {
        return new NetRows(types, keySums(chunkBytes() / 4), allocator);
    }

    private KeySums keySums(long chunkBytes) {
        return new KeySums(
                limitOf(chunkBytes), () -> new TemporaryCounts(writer, nextTemporaryOwner.getAndIncrement()));
    }

    /** The entries of an index, which take rows with the index's columns and are read through an {@link IndexVersion}. */
    public StoredRelation index(long owner, IndexLayout layout) {
        Space space = new Space(owner, 0);
        RecentRuns runs = runsOf(space, Combining.ADD);
        return new StoredRelation(
                space,
                RelationLayout.unkeyed(layout.types(), false),
                runs,
                new CountedChanges(runs, limitOf(chunkBytes()), new IndexKeys(layout)::write));
    }

    private RecentRuns runsOf(Space space, Combining combining) {
        return new RecentRuns(new FrozenRuns(writer, space, combining, database.isEmpty(space)), combining, budget);
    }

    private ChunkLimit limitOf(long chunkBytes) {
        return new ChunkLimit(chunkBytes, collectedBytes);
    }

    private long chunkBytes() {
        return Math.min(64 << 20, budget.limit() / 8);
    }

    private long nextRowNumber(Space space) {
        try (Layer last = database.scan(space, new KeyRange(new byte[0], null, true))) {
            return last.next() ? Bytes.longAt(last.key().array(), 0) + 1 : 0;
        }
    }

    public TemporarySpace temporarySpace() {
        return new TemporarySpace(database, writer, nextTemporaryOwner.getAndIncrement());
    }

    /** The rows of {@code relations} now. Call it between their epochs, on the thread that writes them. */
    public StoreSnapshot snapshot(Collection<StoredRelation> relations) {
        return writer.withBase(base -> {
            Map<StoredRelation, RelationVersion> versions = new HashMap<>();
            for (StoredRelation relation : relations) {
                versions.put(relation, relation.versionOver(base));
            }
            return new StoreSnapshot(base, versions);
        });
    }

    /** Deletes all that an owner has, except from snapshots and checkpoints already taken. */
    public void drop(long owner) {
        writer.drop(owner);
    }

    /** Deletes what a crash left behind: spills, and the state of views that were never finished. */
    public void dropAllBut(Set<Long> owners) {
        try (RocksIterator keys = database.rocks().newIterator()) {
            keys.seek(Space.startOf(MANIFEST.owner() + 1));
            while (keys.isValid()) {
                long owner = Space.ownerOf(keys.key());
                if (!owners.contains(owner)) {
                    writer.drop(owner);
                }
                nextTemporaryOwner.accumulateAndGet(owner + 1, Math::max);
                keys.seek(Space.startOf(owner + 1));
            }
            keys.status();
        } catch (RocksDBException e) {
            throw Database.failure(e);
        }
    }

    /**
     * Queues a checkpoint of all that has been frozen so far. Both callbacks run on the writer's thread.
     *
     * @param manifest makes durable whatever else the checkpoint relies on, and gives the bytes to store with it
     * @param onDurable runs once the checkpoint would survive a crash
     */
    public void checkpoint(Supplier<byte[]> manifest, Runnable onDurable) {
        writer.submit(() -> {
            writer.put(MANIFEST, manifest.get());
            folder.take(database);
            onDurable.run();
        });
    }

    /** Completes if a write fails, after which no queued checkpoint will ever be durable. */
    public CompletableFuture<Void> failed() {
        return writer.failed();
    }

    /** While someone holds this, no checkpoint appears or goes. */
    public Lock checkpointLock() {
        return folder.replacement();
    }

    /** Whether a name in a store's folder is that of a checkpoint, which never changes. Recovery needs nothing else. */
    public static boolean isCheckpoint(String name) {
        return CheckpointFolder.isCheckpoint(name);
    }

    /** Finishes what is queued. RocksDB closes when the last snapshot does. */
    @Override
    public void close() {
        writer.close();
        database.references().release();
    }
}
