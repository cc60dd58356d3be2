package io.frazil.iceberg.commit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.frazil.iceberg.catalog.KnownTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.util.ThreadPools;
import org.jspecify.annotations.Nullable;

/**
 * A table as its one writer sees it. Other engines may commit to it too, if they leave the writer's properties alone,
 * which are those that begin with {@code frazil.}. Serves one thread.
 *
 * <p>Call {@link #own} before writing files, and {@link #release} after any failure.
 */
public final class OwnedTable {
    private static final String PROPERTY_PREFIX = "frazil.";
    private static final String WRITER_TOKEN = PROPERTY_PREFIX + "writer";

    private final KnownTable target;
    private final TableOwner owner;
    private final UnsettledFiles unsettled;
    private final String writerId = UUID.randomUUID().toString();

    /** Iceberg's own pool costs more than it saves. */
    private final ExecutorService thisThread = MoreExecutors.newDirectExecutorService();

    private @Nullable TableOperations operations;

    /** The writer's properties as it last committed them, or null while it does not own the table. */
    private @Nullable Map<String, String> ownProperties;

    /** The last version that was read or committed. */
    private @Nullable TableMetadata known;

    private @Nullable Runnable abandonDraft;
    private int takeOvers;
    private boolean hasOwned;
    private boolean mayBeInFlight;

    static {
        // Iceberg's pools register shutdown hooks, so their first use must not come while the JVM is stopping.
        ThreadPools.getWorkerPool();
    }

    /** Borrows {@code unsettled}, which must be the list that this writer had before a crash. */
    public OwnedTable(KnownTable target, TableOwner owner, UnsettledFiles unsettled) {
        this.target = target;
        this.owner = owner;
        this.unsettled = unsettled;
        mayBeInFlight = !unsettled.isEmpty();
    }

    /** The table as it was last seen, only to read. This writes nothing. */
    public Table read() {
        return target.api(handle());
    }

    public TableMetadata current() {
        return handle().current();
    }

    /** The table, to write files with. If need be it is taken over, and what earlier attempts left is deleted. */
    public Table own() {
        if (ownProperties == null) {
            takeOver();
        }
        return read();
    }

    /** Whether files may have been left by an earlier attempt, or belong to a draft. */
    public boolean hasUnsettledFiles() {
        return !unsettled.isEmpty();
    }

    /** Deletes the unsettled files, if there are any. */
    public void tidy() {
        if (hasUnsettledFiles()) {
            release();
            own();
        }
    }

    /** Gives up whatever was under way. What came of it is for the next {@link #own} to find out. */
    public void release() {
        Runnable abandon = abandonDraft;
        abandonDraft = null;
        operations = null;
        ownProperties = null;
        if (abandon != null) {
            abandon.run();
        }
    }

    /**
     * Says that files are being written for a later commit, while others may come first.
     *
     * @param abandon is run by {@link #release}, after which those files will be deleted
     */
    public void beginDraft(Runnable abandon) {
        abandonDraft = abandon;
    }

    /** Says that the next commit takes all the files of the draft. */
    public void endDraft() {
        abandonDraft = null;
    }

    /** Commits a snapshot together with properties, which also go in its summary. It is retried after others' commits. */
    public Snapshot commitSnapshot(Map<String, String> properties, Function<Table, SnapshotUpdate<?>> update) {
        return commitSnapshot(properties, update, (base, next) -> {});
    }

    /** As {@link #commitSnapshot}, but fails if another snapshot has come after {@code parent}. */
    public Snapshot commitAfter(
            @Nullable Long parent, Map<String, String> properties, Function<Table, SnapshotUpdate<?>> update) {
        return commitSnapshot(properties, update, (base, next) -> {
            if (!Objects.equals(parent, currentSnapshotId(base))) {
                throw new IllegalStateException("another engine changed it during the commit");
            }
        });
    }

    /** Commits properties and a change that adds no snapshot. */
    public void commitMetadata(Map<String, String> properties, UnaryOperator<TableMetadata> change) {
        commit(properties, (base, next) -> {}, guarded -> {
            TableMetadata base = guarded.refresh();
            guarded.commit(base, change.apply(base));
        });
    }

    /**
     * Expires the snapshots that are older than a time and some {@code others}, and deletes files, even if a crash comes in between.
     *
     * @param freed gives the files that only the first of two versions of the table refers to
     */
    public void expire(
            long olderThanMillis,
            List<Snapshot> others,
            Map<String, String> properties,
            BiFunction<TableMetadata, TableMetadata, Collection<String>> freed) {
        commit(properties, (base, next) -> unsettled.addFreed(base, next, freed.apply(base, next)), guarded -> {
            ExpireSnapshots expiry = target.api(guarded).expireSnapshots().expireOlderThan(olderThanMillis);
            others.forEach(snapshot -> expiry.expireSnapshotId(snapshot.snapshotId()));
            expiry.cleanupLevel(ExpireSnapshots.CleanupLevel.NONE).commit();
        });
    }

    /** The update that adds files, and merges manifests once there are many. */
    public static Function<Table, SnapshotUpdate<?>> appending(Collection<DataFile> files) {
        return table -> {
            AppendFiles append = table.newAppend();
            files.forEach(append::appendFile);
            return append;
        };
    }

    public static @Nullable Long currentSnapshotId(TableMetadata table) {
        Snapshot snapshot = table.currentSnapshot();
        return snapshot == null ? null : snapshot.snapshotId();
    }

    private Snapshot commitSnapshot(
            Map<String, String> properties,
            Function<Table, SnapshotUpdate<?>> update,
            BiConsumer<TableMetadata, TableMetadata> guard) {
        return commit(properties, guard, guarded -> run(update.apply(target.api(guarded)), properties))
                .currentSnapshot();
    }

    /** Returns the version that was swapped in, which another engine may since have replaced. */
    private TableMetadata commit(
            Map<String, String> properties,
            BiConsumer<TableMetadata, TableMetadata> guard,
            Consumer<TableOperations> change) {
        own();
        TableMetadata swapped = swap(
                properties,
                (base, next) -> {
                    if (!ownPropertiesOf(base).equals(ownProperties)) {
                        throw new IllegalStateException("its marker changed during the commit");
                    }
                    guard.accept(base, next);
                },
                change);
        unsettled.settleCommit(requireNonNull(known), swapped.currentSnapshot(), handle().io(), abandonDraft != null);
        return swapped;
    }

    private void takeOver() {
        release();
        TableMetadata found = handle().current();
        boolean needsSnapshot = mayBeInFlight && target.catalog().get().comparesOnlySnapshots();
        swap(
                Map.of(WRITER_TOKEN, writerId + "/" + ++takeOvers),
                (base, next) -> {
                    owner.catchUp(base);
                    if (hasOwned && !base.property(WRITER_TOKEN, "").startsWith(writerId)) {
                        throw target.conflict("has been taken over by another writer");
                    }
                },
                guarded -> {
                    if (needsSnapshot) {
                        run(target.api(guarded).newFastAppend(), Map.of());
                    } else {
                        guarded.commit(found, found);
                    }
                });
        hasOwned = true;
        unsettled.settleAll(requireNonNull(known), handle().io());
    }

    private TableMetadata swap(
            Map<String, String> properties,
            BiConsumer<TableMetadata, TableMetadata> guard,
            Consumer<TableOperations> change) {
        TableOperations table = handle();
        TableMetadata[] attempted = {table.current()};
        change.accept(new GuardedOperations(table, properties, (base, next) -> {
            guard.accept(base, next);
            noteDroppedVersions(base, next);
            attempted[0] = next;
            mayBeInFlight = true;
        }));
        TableMetadata committed = table.refresh();
        Map<String, String> expected = ownPropertiesOf(attempted[0]);
        if (!ownPropertiesOf(committed).equals(expected)) {
            throw new IllegalStateException("its marker changed during the commit");
        }
        known = committed;
        ownProperties = expected;
        mayBeInFlight = false;
        return attempted[0];
    }

    private void run(SnapshotUpdate<?> update, Map<String, String> properties) {
        update.scanManifestsWith(thisThread);
        update.writeManifestsWith(thisThread, 1);
        update.deleteWith(location -> {}); // after a failure, Iceberg cannot know what has landed
        Map<String, String> summary = new HashMap<>(owner.summary());
        summary.putAll(properties);
        summary.forEach(update::set);
        update.commit();
    }

    private TableOperations handle() {
        TableOperations table = operations;
        if (table == null) {
            table = target.open(this::noteUnsettled);
            known = table.current();
            owner.catchUp(table.current());
            operations = table;
        }
        return table;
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
        unsettled.add(location, requireNonNull(known));
    }

    private static Map<String, String> ownPropertiesOf(TableMetadata table) {
        return table.properties().entrySet().stream()
                .filter(property -> property.getKey().startsWith(PROPERTY_PREFIX))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
