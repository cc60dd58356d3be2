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
    private final Queue<Boundary> unpublished = new ArrayDeque<>();
    private final Queue<Flush> flushes = new ArrayDeque<>();
    private Boundary published;
    private History committed;
    private State state = State.RUNNING;
    private @Nullable SqlException error;
    private boolean paused;
    private boolean closed;

    private record Flush(long epoch, CompletableFuture<Void> done) {}

    /** Commits are due at every multiple of {@code interval}, and at once when {@code hurryBytes} are waiting. */
    Progress(SinkState start, Duration interval, long hurryBytes) {
        this.hurryBytes = hurryBytes;
        intervalNanos = interval.toNanos();
        published = start.end();
        committed = start.committed();
    }

    synchronized void ended(Boundary boundary) {
        unpublished.add(boundary);
    }

    synchronized void publish(long epoch) {
        boolean wasIdle = isIdle();
        while (!unpublished.isEmpty() && unpublished.element().marker().epoch() <= epoch) {
            published = unpublished.remove();
        }
        if (!isIdle() && (wasIdle || isUrgent())) {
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

    synchronized Boundary published() {
        return published;
    }

    synchronized History committed() {
        return committed;
    }

    synchronized SinkStatus status() {
        return new SinkStatus(
                state,
                error == null ? null : error.getMessage(),
                published.marker().rows(),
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
        Flush flush = new Flush(published.marker().epoch(), new CompletableFuture<>());
        flushes.removeIf(earlier -> earlier.done().isCancelled());
        flushes.add(flush);
        notifyAll();
        return flush.done();
    }

    synchronized boolean isIdle() {
        return published.marker().epoch() <= committed.upTo().marker().epoch();
    }

    /** Waits until a commit is due, and returns false if the sink is closed first. */
    synchronized boolean awaitDue() throws InterruptedException {
        while (isIdle() && !closed) {
            wait();
        }
        long due = (elapsed() / intervalNanos + 1) * intervalNanos;
        while (!closed && !isUrgent() && elapsed() < due) {
            TimeUnit.NANOSECONDS.timedWait(this, due - elapsed());
        }
        while (paused && !closed) {
            wait();
        }
        return !closed;
    }

    /** Waits before a retry, and returns false if the sink is closed first. */
    synchronized boolean pause(Duration delay) throws InterruptedException {
        long end = elapsed() + delay.toNanos();
        while (!closed && elapsed() < end) {
            TimeUnit.NANOSECONDS.timedWait(this, end - elapsed());
        }
        return !closed;
    }

    void succeeded(History history) {
        List<Flush> done;
        synchronized (this) {
            committed = history;
            state = State.RUNNING;
            error = null;
            done = takeFlushes(history.upTo().marker().epoch());
        }
        done.forEach(flush -> flush.done().complete(null));
    }

    synchronized void retrying(SqlException failure) {
        state = State.RETRYING;
        error = failure;
    }

    void stopped(SqlException reason) {
        synchronized (this) {
            state = State.STOPPED;
            error = reason;
        }
        failFlushes(reason);
    }

    /** Ends every wait of the committing thread. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Fails the flushes that are left once the committing thread has ended. */
    void abandonFlushes() {
        failFlushes(closedError());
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
        return !flushes.isEmpty() || waitingBytes() >= hurryBytes;
    }

    private long waitingBytes() {
        return published.position() - committed.upTo().position();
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
