package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.thread.Daemons;
import io.frazil.iceberg.Progress.Published;
import io.frazil.iceberg.Progress.Rollback;
import io.frazil.iceberg.Progress.Turn;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.SinkStatus.State;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A sink's own thread. It commits when a commit is due, retries through outages, and stops at what no retry can mend.
 * Between commits it keeps the table up. If commits never leave it idle, upkeep gets up to a third of its time.
 */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final Duration FIRST_DELAY = Duration.ofMillis(50);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);
    private static final long LEAST_UPKEEP_NANOS = Duration.ofMillis(50).toNanos();

    private final SinkTable table;
    private final Progress progress;
    private final TableWriter writer;
    private final Thread thread;
    private volatile boolean aborted;

    /** Starts the thread. What {@code progress} has published by now is all of local history. */
    Committer(SinkTable table, SinkFiles files, Progress progress, Predicate<Snapshot> isHeld) {
        this.table = table;
        this.progress = progress;
        writer = new TableWriter(
                table,
                files,
                progress.committed(),
                progress.published().end(),
                isHeld,
                this::checkAborted,
                InstantSource.system());
        thread = Daemons.unstarted("sink-" + table.definition().table(), this::run);
        thread.setUncaughtExceptionHandler((dead, failure) -> stop(SqlException.from(failure)));
        thread.start();
    }

    /** Ends the thread, and waits for it. With {@code commitFirst} it makes one last attempt. */
    void finish(boolean commitFirst) {
        aborted = !commitFirst;
        progress.close();
        if (aborted) {
            thread.interrupt(); // Iceberg may be asleep between retries of its own
        }
        try {
            thread.join();
        } catch (InterruptedException e) {
            aborted = true;
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (writer) {
            serve();
            if (!aborted && !isStopped() && !progress.isIdle()) {
                attempt(this::commit);
            }
            if (!aborted && !isStopped() && writer.hasUnsettledFiles()) {
                attempt(writer::recover);
            }
        } catch (InterruptedException e) {
            LOG.debug("A sink was closed while it waited", e);
        }
    }

    private void serve() throws InterruptedException {
        boolean healthy = persist(writer::recover);
        Duration upkeepDelay = Duration.ZERO;
        while (healthy) {
            Turn turn = progress.awaitTurn(upkeepDelay);
            long began = System.nanoTime();
            healthy = switch (turn) {
                case COMMIT -> persist(this::commit);
                case ROLLBACK -> rollBack(progress.takeRollback());
                case UPKEEP -> true;
                case CLOSE -> false;
            };
            if (healthy && progress.allowsUpkeep()) {
                upkeepDelay = keepUp(Math.max(LEAST_UPKEEP_NANOS, (System.nanoTime() - began) / 2));
            } else {
                upkeepDelay = Duration.ZERO;
            }
        }
    }

    /** A key that is not unique fails this commit, but a later one may find that the duplicate has gone. */
    private History commit() {
        Published target = progress.published();
        try {
            return writer.commit(target.end(), target.definition());
        } catch (SqlException e) {
            if (e.state() != SqlState.UNIQUE_VIOLATION) {
                throw e;
            }
            if (progress.status().state() == State.RUNNING) {
                LOG.warn("A sink cannot commit to {}: {}", SinkTable.describe(table.definition()), e.getMessage());
            }
            progress.refused(e, target.epoch());
            return writer.history();
        }
    }

    /** It is tried once. If that fails, the table is read afresh, because it may have landed even so. */
    private boolean rollBack(Rollback request) throws InterruptedException {
        try {
            progress.reached(writer.rollBack(request.snapshotId()));
            request.done().complete(null);
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            try {
                attempt(writer::recover);
            } finally {
                request.done().completeExceptionally(SinkTable.explain("roll back", table.definition(), e));
            }
            return progress.status().state() == State.RUNNING || (!isStopped() && persist(writer::recover));
        }
    }

    private Duration keepUp(long shareNanos) {
        long began = System.nanoTime();
        Duration delay = writer.keepUp(
                () -> !progress.allowsUpkeep() || (System.nanoTime() - began >= shareNanos && progress.isCommitDue()));
        progress.reached(writer.history());
        return delay;
    }

    /** Repeats a step until it succeeds, and returns false if the sink is stopped or closed first. */
    private boolean persist(Supplier<History> step) throws InterruptedException {
        Duration delay = FIRST_DELAY;
        while (!attempt(step)) {
            if (isStopped() || !progress.awaitRetry(delay)) {
                return false;
            }
            delay = delay.compareTo(LONGEST_DELAY.dividedBy(2)) < 0 ? delay.multipliedBy(2) : LONGEST_DELAY;
        }
        return true;
    }

    private boolean attempt(Supplier<History> step) {
        try {
            boolean wasRetrying = progress.status().state() == State.RETRYING;
            progress.succeeded(step.get());
            if (wasRetrying && progress.status().state() == State.RUNNING) {
                LOG.info("A sink commits to {} again", SinkTable.describe(table.definition()));
            }
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            SqlException failure = SinkTable.explain("commit to", table.definition(), e);
            if (failure.isBeyondRetry()) {
                stop(failure);
            } else if (!aborted) {
                if (progress.status().state() == State.RUNNING) {
                    LOG.warn("A sink will retry: {}", failure.getMessage());
                    LOG.debug("Its failure", e);
                }
                progress.retrying(failure);
            }
            return false;
        }
    }

    private void checkAborted() {
        if (aborted) {
            throw new CancellationException("the sink is closing");
        }
    }

    private void stop(SqlException reason) {
        LOG.error(
                "The sink to {} has stopped: {}",
                SinkTable.describe(table.definition()),
                reason.getMessage(),
                reason.getCause());
        progress.stopped(reason);
    }

    private boolean isStopped() {
        return progress.status().state() == State.STOPPED;
    }
}
