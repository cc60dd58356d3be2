package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.schema.StoredColumns;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The upkeep of one table, a step at a time. Serves the thread that commits to the table. */
public final class Upkeep {
    /** The delay when only another commit can bring more work. */
    public static final Duration NEVER = Duration.ofDays(3650);

    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
    private static final int MANY_MANIFESTS = 16;
    private static final long SMALL_MANIFEST_BYTES = 256 << 10;
    private static final Duration FIRST_DELAY = Duration.ofMillis(100);
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(10);

    private final OwnedTable table;
    private final UpkeepSettings settings;
    private final Function<TableMetadata, StoredColumns> columns;
    private final Consumer<Rewrite> rewriter;
    private final InstantSource clock;
    private final SnapshotExpiry expiry;
    private final CompactionPlanner planner = new CompactionPlanner();
    private @Nullable Compaction compaction;
    private Duration failureDelay = Duration.ZERO;
    private long retryAtMillis;

    /**
     * Makes the upkeep of a table.
     *
     * @param columns gives, for a version of the table, all the columns that the writer's files hold
     * @param isHeld whether a reader may still need a snapshot. It and all later ones are kept
     * @param rewriter commits a compaction: by {@link Rewrite#commit(OwnedTable)}, unless the writer deletes rows
     * @param clock must agree with the one that Iceberg stamps snapshots with, which is the system's
     */
    public Upkeep(
            OwnedTable table,
            UpkeepSettings settings,
            Function<TableMetadata, StoredColumns> columns,
            Predicate<Snapshot> isHeld,
            Consumer<Rewrite> rewriter,
            InstantSource clock) {
        this.table = table;
        this.settings = settings;
        this.columns = columns;
        this.rewriter = rewriter;
        this.clock = clock;
        expiry = new SnapshotExpiry(table, settings, isHeld, clock);
    }

    /**
     * Does some of what is due. Call it after each commit, and when the delay that it returns has passed. A failure is
     * logged, releases the table, and is tried again later.
     *
     * @param shouldYield is asked often, once some progress has been made
     */
    public Duration step(BooleanSupplier shouldYield) {
        if (clock.millis() < retryAtMillis) {
            return Duration.ofMillis(retryAtMillis - clock.millis());
        }
        try {
            Duration delay = work(shouldYield);
            failureDelay = compaction == null ? Duration.ZERO : failureDelay;
            return delay;
        } catch (RuntimeException | OutOfMemoryError e) {
            // One failure is most often a conflict with another engine, or the server stopping.
            if (!failureDelay.isZero()) {
                LOG.warn("The upkeep of an Iceberg table will be tried again: {}", e.toString());
                LOG.debug("Its failure", e);
            }
            table.release();
            planner.reset();
            failureDelay = min(LONGEST_DELAY, failureDelay.multipliedBy(4).plus(FIRST_DELAY));
            retryAtMillis = clock.millis() + failureDelay.toMillis();
            return failureDelay;
        }
    }

    private Duration work(BooleanSupplier shouldYield) {
        Duration delay = NEVER;
        if (compaction == null) {
            table.tidy();
            if (table.current().currentSnapshot() == null) {
                return delay;
            }
            // Not during a compaction, whose commit looks at every snapshot since it began.
            if (settings.expires()) {
                limitMetadataFiles();
                delay = expiry.step();
            }
            if (settings.compacts() && planner.isDue(table.current())) {
                mergeManifests();
                beginCompaction(columns.apply(table.current()));
            }
        }
        Compaction running = compaction;
        if (running == null) {
            return delay;
        }
        if (running.advance(shouldYield)) {
            compaction = null;
            table.endDraft();
            rewriter.accept(running.result());
            planner.reset();
        }
        return Duration.ZERO;
    }

    private void beginCompaction(StoredColumns stored) {
        List<List<FileScanTask>> groups = planner.plan(table, stored);
        if (groups.isEmpty()) {
            return;
        }
        long planned = table.current().currentSnapshot().snapshotId();
        Compaction begun = new Compaction(table.own(), stored, planned, groups);
        compaction = begun;
        table.beginDraft(() -> {
            compaction = null;
            planner.reset();
            begun.abandon();
        });
    }

    /** A table that another engine made keeps every metadata file, unless it says otherwise. */
    private void limitMetadataFiles() {
        if (!table.current().properties().containsKey(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED)) {
            table.commitMetadata(
                    Map.of(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true"), UnaryOperator.identity());
        }
    }

    /** Files keep the order in which they came, which is the one that most filters follow. */
    private void mergeManifests() {
        Table seen = table.read();
        Predicate<ManifestFile> isSmall = manifest -> manifest.length() < SMALL_MANIFEST_BYTES;
        if (seen.currentSnapshot().dataManifests(seen.io()).stream()
                        .filter(isSmall)
                        .count()
                >= MANY_MANIFESTS + seen.specs().size()) {
            table.commitSnapshot(
                    Map.of(),
                    owned -> owned.rewriteManifests().rewriteIf(isSmall).clusterBy(file -> 0));
        }
    }

    private static Duration min(Duration left, Duration right) {
        return left.compareTo(right) < 0 ? left : right;
    }
}
