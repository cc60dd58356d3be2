package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.SinkStatus.State;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far a sink has ended, published and committed its epochs, and so when the next commit is due. It is all that the
 * epoch loop and the committing thread share, and its lock is never held over I/O. Thread-safe.
 */
final class Progress {
    private final long intervalNanos;
    private final long hurryBytes;
    private final long origin = System.nanoTime();
    private final Queue<Published> unpublished = new ArrayDeque<>();
    private final Queue<Flush> flushes = new ArrayDeque<>();
    private final Queue<Rollback> rollbacks = new ArrayDeque<>();
    private Published published;
    private History committed;
    private State state = State.RUNNING;
    private @Nullable SqlException error;

    /** The last epoch that could not be committed as it is. Only another epoch, or a flush, brings a new attempt. */
    private long refusedEpoch = Marker.NO_EPOCH;

    private Runnable snapshotChanged = () -> {};
    private long commitAt;
    private boolean paused;
    private boolean closed;

    private record Flush(long epoch, CompletableFuture<Void> done) {}

    /** A request to make an earlier snapshot the current one. */
    record Rollback(long snapshotId, CompletableFuture<Void> done) {}

    /** The end of an epoch, and the sink as it was defined then. */
    record Published(Boundary end, SinkDefinition definition) {
        long epoch() {
            return end.marker().epoch();
        }
    }

    /** What the committing thread is to do next. */
    enum Turn {
        COMMIT,
        UPKEEP,
        ROLLBACK,
        CLOSE
    }

    /** Commits are due at every multiple of the sink's interval, and at once when {@code hurryBytes} are waiting. */
    Progress(SinkState start, SinkDefinition definition, long hurryBytes) {
        this.hurryBytes = hurryBytes;
        intervalNanos = TimeUnit.MILLISECONDS.toNanos(definition.commitIntervalMillis());
        commitAt = intervalNanos;
        published = new Published(start.end(), definition);
        committed = start.committed();
    }

    synchronized void ended(Boundary boundary, SinkDefinition definition) {
        unpublished.add(new Published(boundary, definition));
    }

    synchronized void publish(long epoch) {
        boolean hadNews = hasNews();
        while (!unpublished.isEmpty() && unpublished.element().epoch() <= epoch) {
            published = unpublished.remove();
        }
        if (hasNews() && !hadNews) {
            scheduleCommit();
        }
        if (hasNews() && (!hadNews || isUrgent())) {
            notifyAll();
        }
    }

    void setPaused(boolean wanted) {
        synchronized (this) {
            if (paused == wanted) {
                return;
            }
            paused = wanted;
            notifyAll();
        }
        if (wanted) {
            failFlushes(pausedError());
        }
    }

    synchronized Published published() {
        return published;
    }

    synchronized History committed() {
        return committed;
    }

    synchronized SinkStatus status() {
        return new SinkStatus(
                state,
                error == null ? null : error.getMessage(),
                published.end().marker().rows(),
                committed.upTo().marker(),
                waitingBytes());
    }

    synchronized CompletableFuture<Void> flush() {
        if (state == State.STOPPED && error != null) {
            return CompletableFuture.failedFuture(error);
        }
        if (isIdle()) {
            return CompletableFuture.completedFuture(null);
        }
        if (closed || paused) {
            return CompletableFuture.failedFuture(closed ? closedError() : pausedError());
        }
        Flush flush = new Flush(published.epoch(), new CompletableFuture<>());
        flushes.removeIf(earlier -> earlier.done().isCancelled());
        flushes.add(flush);
        notifyAll();
        return flush.done();
    }

    synchronized CompletableFuture<Void> askForRollback(long snapshotId) {
        if (error != null || closed) {
            return CompletableFuture.failedFuture(error != null ? error : closedError());
        }
        Rollback rollback = new Rollback(snapshotId, new CompletableFuture<>());
        rollbacks.add(rollback);
        notifyAll();
        return rollback.done();
    }

    /** The request for which {@link Turn#ROLLBACK} was given. */
    synchronized Rollback takeRollback() {
        return rollbacks.remove();
    }

    synchronized boolean isIdle() {
        return published.epoch() <= committed.upTo().marker().epoch();
    }

    /** Waits until a commit is due, the delay has passed or the sink is closed. A paused sink only rolls back. */
    synchronized Turn awaitTurn(Duration upkeepDelay) throws InterruptedException {
        long upkeepAt = elapsed() + upkeepDelay.toNanos();
        while (!closed) {
            if (!rollbacks.isEmpty()) {
                return Turn.ROLLBACK;
            } else if (paused) {
                wait();
            } else if (isCommitDue()) {
                scheduleCommit();
                return Turn.COMMIT;
            } else if (elapsed() >= upkeepAt) {
                return Turn.UPKEEP;
            } else {
                TimeUnit.NANOSECONDS.timedWait(this, (hasNews() ? Math.min(commitAt, upkeepAt) : upkeepAt) - elapsed());
            }
        }
        return Turn.CLOSE;
    }

    synchronized boolean isCommitDue() {
        return hasNews() && (isUrgent() || elapsed() >= commitAt);
    }

    synchronized boolean allowsUpkeep() {
        return !paused && !closed;
    }

    /** Waits before a retry, and returns false if the sink is closed first. */
    synchronized boolean awaitRetry(Duration delay) throws InterruptedException {
        long end = elapsed() + delay.toNanos();
        while (!closed && elapsed() < end) {
            TimeUnit.NANOSECONDS.timedWait(this, end - elapsed());
        }
        return !closed;
    }

    void succeeded(History history) {
        List<Flush> done;
        synchronized (this) {
            reached(history);
            if (!isRefused()) {
                state = State.RUNNING;
                error = null;
            }
            done = takeFlushes(history.upTo().marker().epoch());
        }
        done.forEach(flush -> flush.done().complete(null));
    }

    /** Takes the snapshot that a commit, upkeep or a rollback has made current. */
    synchronized void reached(History history) {
        if (!history.equals(committed)) {
            committed = history;
            snapshotChanged.run();
        }
    }

    synchronized void whenSnapshotChanges(Runnable action) {
        snapshotChanged = action;
    }

    /** Says that the epochs up to one cannot be committed, unless a later one mends them. */
    void refused(SqlException reason, long epoch) {
        synchronized (this) {
            refusedEpoch = epoch;
            retrying(reason);
        }
        takeFlushes(epoch).forEach(flush -> flush.done().completeExceptionally(reason));
    }

    synchronized void retrying(SqlException failure) {
        state = State.RETRYING;
        error = failure;
        failRollbacks(failure);
    }

    void stopped(SqlException reason) {
        synchronized (this) {
            state = State.STOPPED;
            error = reason;
            failRollbacks(reason);
        }
        failFlushes(reason);
    }

    /** Ends every wait of the committing thread. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Fails the flushes and rollbacks that are left once the committing thread has ended. */
    void abandonRequests() {
        failFlushes(closedError());
        failRollbacks(closedError());
    }

    private synchronized void failRollbacks(SqlException reason) {
        rollbacks.forEach(rollback -> rollback.done().completeExceptionally(reason));
        rollbacks.clear();
    }

    private void failFlushes(SqlException reason) {
        takeFlushes(Long.MAX_VALUE).forEach(flush -> flush.done().completeExceptionally(reason));
    }

    private synchronized List<Flush> takeFlushes(long upToEpoch) {
        List<Flush> taken = new ArrayList<>();
        while (!flushes.isEmpty() && flushes.element().epoch() <= upToEpoch) {
            taken.add(flushes.remove());
        }
        return taken;
    }

    private boolean isUrgent() {
        return !flushes.isEmpty() || (waitingBytes() >= hurryBytes && !isRefused());
    }

    private boolean hasNews() {
        return !isIdle() && (published.epoch() > refusedEpoch || !flushes.isEmpty());
    }

    private boolean isRefused() {
        return refusedEpoch > committed.upTo().marker().epoch();
    }

    private void scheduleCommit() {
        commitAt = (elapsed() / intervalNanos + 1) * intervalNanos;
    }

    private long waitingBytes() {
        return published.end().position() - committed.upTo().position();
    }

    private long elapsed() {
        return System.nanoTime() - origin;
    }

    private static SqlException pausedError() {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the sink was paused before it could commit");
    }

    private static SqlException closedError() {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the sink was closed before it could commit");
    }
}
