package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.SinkStatus.State;
import io.frazil.log.spool.Spool;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A sink's own thread. It commits when a commit is due, retries through outages, and stops at what no retry can mend. */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final Duration FIRST_DELAY = Duration.ofMillis(50);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);

    private final SinkTable table;
    private final Progress progress;
    private final Thread thread;
    private volatile boolean aborted;

    /** Starts the thread. What {@code progress} has published by now is all of local history. */
    Committer(SinkTable table, Spool spool, UnsettledFiles unsettled, Progress progress) {
        this.table = table;
        this.progress = progress;
        History known = progress.committed();
        Boundary published = progress.published();
        thread = new Thread(
                () -> run(new TableWriter(table, spool, unsettled, known, published, () -> aborted)),
                "sink-" + table.definition().table());
        thread.setDaemon(true);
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

    private void run(TableWriter writer) {
        Supplier<History> commit = () -> writer.commit(progress.published());
        try {
            boolean healthy = persist(writer::recover);
            while (healthy && progress.awaitDue()) {
                healthy = persist(commit);
            }
        } catch (InterruptedException e) {
            return;
        }
        if (!aborted && !isStopped() && !progress.isIdle()) {
            attempt(commit);
        }
    }

    /** Repeats a step until it succeeds, and returns false if the sink is stopped or closed first. */
    private boolean persist(Supplier<History> step) throws InterruptedException {
        Duration delay = FIRST_DELAY;
        while (!attempt(step)) {
            if (isStopped() || !progress.pause(delay)) {
                return false;
            }
            delay = delay.compareTo(LONGEST_DELAY.dividedBy(2)) < 0 ? delay.multipliedBy(2) : LONGEST_DELAY;
        }
        return true;
    }

    private boolean attempt(Supplier<History> step) {
        try {
            progress.succeeded(step.get());
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            SqlException failure = SinkTable.explain("commit to", table.definition(), e);
            if (failure.state() == SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
                    || failure.state() == SqlState.DATA_CORRUPTED) {
                stop(failure);
            } else if (!aborted) {
                if (progress.status().state() == State.RUNNING) {
                    LOG.warn("A sink will retry: {}", failure.getMessage(), e);
                }
                progress.retrying(failure);
            }
            return false;
        }
    }

    private void stop(SqlException reason) {
        LOG.error("A sink has stopped: {}", reason.getMessage(), reason.getCause());
        progress.stopped(reason);
    }

    private boolean isStopped() {
        return progress.status().state() == State.STOPPED;
    }
}
