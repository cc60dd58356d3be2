package io.frazil.engine.epoch;

import io.frazil.core.error.SqlException;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.pipeline.FrozenPipeline;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.engine.pipeline.Stamp;
import io.frazil.log.SegmentedLog;
import io.frazil.store.Store;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when a checkpoint is due, and takes it. Only the loop's thread calls it. */
final class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    /** Bounds the replay after a crash when SQL writes arrive faster than the interval allows for. */
    private static final long MOST_JOURNAL_BYTES = 128 << 20;

    /** About ten milliseconds of writing, which is how much one step ahead of a checkpoint delays the next epoch. */
    private static final int ENTRIES_PER_STEP = 32_768;
    /** Under a load that changes entries as fast as they are written, the rest are frozen at once after all. */
    private static final int MOST_STEPS = 32;

    private final Store store;
    private final SegmentedLog journal;
    private final StoredJson json;
    private final Executor background;
    private final Pace pace;
    private final Runnable onDone;
    private final long intervalNanos;
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    private int steps;
    private long lastPosition;
    private long lastNanos = System.nanoTime();

    Checkpoints(
            Store store,
            SegmentedLog journal,
            long journalPosition,
            StoredJson json,
            Duration interval,
            Executor background,
            Pace pace,
            Runnable onDone) {
        this.pace = pace;
        this.store = store;
        this.journal = journal;
        this.lastPosition = journalPosition;
        this.json = json;
        this.intervalNanos = interval.toNanos();
        this.background = background;
        this.onDone = onDone;
    }

    boolean isNeeded() {
        return journal.end() != lastPosition;
    }

    /** How long until one is due, or {@link Long#MAX_VALUE} if that depends on something else happening first. */
    long nanosUntilDue() {
        if (!isNeeded() || !last.isDone()) {
            return Long.MAX_VALUE;
        }
        return journal.end() - lastPosition > MOST_JOURNAL_BYTES ? 0 : lastNanos + intervalNanos - System.nanoTime();
    }

    /**
     * Writes some changed state ahead of a checkpoint, and returns whether it is time to take it. Spread between epochs,
     * the writing of a large state does not stall them all at once.
     */
    boolean writeAhead(Pipeline pipeline) {
        return !pipeline.writeSomeChanges(ENTRIES_PER_STEP) || ++steps >= MOST_STEPS;
    }

    /** Freezes the published epoch. Runs {@code afterwards} once it is durable and dropped relations are cleared away. */
    void take(Stamp stamp, CatalogState catalog, Identifiers.Next next, Pipeline pipeline, Runnable afterwards) {
        long began = System.nanoTime();
        long position = journal.end();
        FrozenPipeline frozen = pipeline.freeze(stamp);
        CompletableFuture<Void> durable = new CompletableFuture<>();
        store.checkpoint(
                () -> json.write(new Manifest(
                        stamp,
                        position,
                        next,
                        catalog.changeFrom(CatalogState.EMPTY),
                        frozen.sync(),
                        frozen.syncChangeLogs())),
                () -> {
                    journal.trim(position);
                    frozen.checkpointed();
                    pace.checkpointDurable(began);
                    durable.complete(null);
                    onDone.run();
                    background.execute(() -> clearAway(frozen, afterwards));
                });
        steps = 0;
        last = durable;
        lastPosition = position;
        lastNanos = System.nanoTime();
    }

    private static void clearAway(FrozenPipeline frozen, Runnable afterwards) {
        try {
            frozen.deleteDropped();
        } catch (SqlException e) {
            LOG.warn("could not delete the files of a dropped relation; the next start will", e);
        } finally {
            afterwards.run();
        }
    }
}
