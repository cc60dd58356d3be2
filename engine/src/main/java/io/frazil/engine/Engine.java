package io.frazil.engine;

import com.google.common.io.Closer;
import io.frazil.core.login.User;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.option.Vault;
import io.frazil.core.session.Session;
import io.frazil.core.session.SessionFactory;
import io.frazil.core.session.SessionListener;
import io.frazil.core.thread.Daemons;
import io.frazil.engine.archive.Archives;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.backup.Finding;
import io.frazil.engine.backup.FolderImage;
import io.frazil.engine.backup.Reconciliation;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.epoch.Pace;
import io.frazil.engine.function.EngineFunctions;
import io.frazil.engine.login.Accounts;
import io.frazil.engine.login.TopicPermissions;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Resources;
import io.frazil.engine.pipeline.Watchdog;
import io.frazil.engine.session.OldReaders;
import io.frazil.engine.session.Services;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Sessions;
import io.frazil.engine.session.TransactionMemory;
import io.frazil.engine.statement.PlanCache;
import io.frazil.engine.statement.TableLocks;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.executor.Operators;
import io.frazil.functions.FunctionRegistry;
import io.frazil.iceberg.Warehouse;
import io.frazil.iceberg.rest.CatalogService;
import io.frazil.kafka.feed.Feeds;
import io.frazil.kafka.server.Permissions;
import io.frazil.kafka.sink.TopicSinks;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.FreezableDisk;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import io.frazil.planner.Planner;
import io.frazil.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** A database that has recovered and is running. Thread-safe. */
public final class Engine implements SessionFactory, Closeable {
    /** For what has been copied from outside topics and is yet to be read: twice as far as one copy runs ahead. */
    private static final long MOST_STREAMED_BYTES = 64L << 20;

    private static final long JOURNAL_SEGMENT_BYTES = 16 << 20;
    private static final long SPOOL_QUOTA_BYTES = 16L << 30;

    /** Loaded and generated classes belong to the process, so the engines that one of them runs share them. */
    private static final Operators OPERATORS = new Operators(EngineFunctions.registry());

    private static final AtomicBoolean IS_WARM = new AtomicBoolean();

    private final Closer parts;
    private final DataFolder folder;
    private final FreezableDisk disk;
    private final Services services;
    private final Accounts accounts;
    private final PlanCache plans = new PlanCache();
    private final TableLocks tableLocks = new TableLocks();

    private Engine(
            EngineOptions options, Vault vault, Closer parts, Consumer<Path> onLocked, @Nullable Reconciliation restore)
            throws IOException {
        this.parts = parts;
        disk = new FreezableDisk(options.disk());
        Storage storage = new Storage(disk, options.onFatal()::accept);
        folder = DataFolder.open(options.dataFolder(), storage, restore != null);
        parts.register(folder::close);
        onLocked.accept(folder.scratch());

        FunctionRegistry functions = EngineFunctions.registry();
        Planner planner = new Planner(functions);
        if (!IS_WARM.getAndSet(true)) {
            Daemons.start("frazil-warm-up", planner::warmUp);
        }

        long rocksBytes = options.memoryBytes() / 4;
        long streamedBytes = Math.min(MOST_STREAMED_BYTES, options.memoryBytes() / 16);
        MemoryBudget budget = new MemoryBudget(options.memoryBytes() - rocksBytes - streamedBytes);
        BufferAllocator allocator = new RootAllocator(countedIn(budget), Long.MAX_VALUE);
        parts.register(allocator::close);
        Store store = Store.open(folder.store(), budget, rocksBytes, options.onFatal());
        parts.register(store::close);
        Topics topics = new Topics(storage, folder.topics(), options.clock());
        parts.register(topics::close);
        Warehouse warehouse = new Warehouse(storage, folder.warehouse(), SPOOL_QUOTA_BYTES);
        parts.register(warehouse::close);
        SegmentedLog journal = storage.openLog(folder.journal(), JOURNAL_SEGMENT_BYTES);
        parts.register(journal::close);

        Feeds feeds = new Feeds(storage.streaming(streamedBytes), folder.feeds(), topics);
        parts.register(feeds::stopCopying);
        WorkerPool workers = new WorkerPool(options.parallelism());
        parts.register(workers::close);
        Resources resources = new Resources(
                allocator,
                budget,
                OPERATORS,
                workers,
                new Watchdog(options.clock()),
                store,
                storage,
                feeds,
                new TopicSinks(storage, topics, options.clock(), SPOOL_QUOTA_BYTES),
                warehouse,
                folder.spools(),
                folder.changes(),
                folder.scratch());
        StoredJson json = new StoredJson(vault);
        Archives archives =
                parts.register(new Archives(topics, warehouse, json, storage, folder.archives(), allocator));
        EpochLoop loop = new EpochLoop(
                resources, journal, json, options.clock(), options.checkpointInterval(), options.onFatal(), prelude -> {
                    if (restore != null) {
                        restore.run(prelude, topics, archives, resources.topicSinks());
                    }
                });
        parts.register(loop::close);
        store.startCompacting();
        accounts = new Accounts(loop);
        archives.start();
        topics.serve(new TopicRelations(loop));
        services = new Services(
                resources,
                loop,
                topics,
                archives,
                functions,
                planner,
                json,
                new OldReaders(loop.moments(), budget.limit()),
                new Sessions(),
                new TransactionMemory(budget, folder.scratch()));
    }

    /**
     * Opens a data folder and recovers it.
     *
     * @param vault is told of every secret, before any connector uses it
     * @param onLocked is given a folder for temporary files, once the data folder is locked and before any native
     *     library is loaded
     */
    public static Engine open(EngineOptions options, Vault vault, Consumer<Path> onLocked) throws IOException {
        return open(options, vault, onLocked, null);
    }

    /** Runs a folder that has just been restored for as long as it takes to reconcile it. */
    static List<Finding> reconcile(EngineOptions options, Vault vault, Reconciliation restore) throws IOException {
        try (Engine engine = open(options, vault, scratch -> {}, restore);
                Moment moment = engine.services.loop().moments().acquire()) {
            return restore.finish(moment);
        }
    }

    private static Engine open(
            EngineOptions options, Vault vault, Consumer<Path> onLocked, @Nullable Reconciliation restore)
            throws IOException {
        return Assembly.allOrNothing(parts -> new Engine(options, vault, parts, onLocked, restore));
    }

    private static AllocationListener countedIn(MemoryBudget budget) {
        return new AllocationListener() {
            @Override
            public void onAllocation(long bytes) {
                budget.add(bytes);
            }

            @Override
            public void onRelease(long bytes) {
                budget.add(-bytes);
            }
        };
    }

    public Path dataFolder() {
        return folder.root();
    }

    /** The data folder as it is now, with all that has been acknowledged. The caller closes it. */
    public FolderImage takeImage() throws IOException {
        Lock keepsCheckpoint = services.resources().store().checkpointLock();
        keepsCheckpoint.lock();
        try {
            return FolderImage.take(folder.root(), folder.scratch(), disk);
        } finally {
            keepsCheckpoint.unlock();
        }
    }

    public Accounts accounts() {
        return accounts;
    }

    /** What a user may do as of now. */
    public Authority authority(User user) {
        return Authority.of(services.loop().moments().catalog(), user.role());
    }

    public Permissions topicPermissions(User user) {
        return new TopicPermissions(user, services.topics(), services.loop());
    }

    /** The embedded catalog over Iceberg's REST protocol, with the tables that a user may read. */
    public CatalogService restCatalog(User user) {
        return services.resources().warehouse().restCatalog(new ReadableTables(authority(user), services.archives()));
    }

    public Vitals vitals() {
        Pace pace = services.loop().pace();
        MemoryBudget budget = services.resources().budget();
        try (Moment moment = services.loop().moments().acquire()) {
            return new Vitals(
                    moment.stamp().number(),
                    pace.epochs(),
                    pace.staleness(),
                    pace.checkpoints(),
                    budget.used(),
                    budget.limit(),
                    moment.contents(DeadLetters.ENTRY.id()).rows());
        }
    }

    /** The topics that the Kafka port serves. */
    public Topics topics() {
        return services.topics();
    }

    @Override
    public Session open(User user, Map<String, String> startup, SessionListener listener) {
        return new EngineSession(new SessionState(services, user, startup, listener), plans, tableLocks);
    }

    /** Takes a last checkpoint and lets go of the data folder. Every session has been closed. */
    @Override
    public void close() throws IOException {
        parts.close();
    }
}
