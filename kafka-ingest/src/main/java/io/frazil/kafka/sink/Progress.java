package io.frazil.kafka.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.sink.TopicSinkStatus.State;
import io.frazil.kafka.source.Offsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far a sink's messages are published and sent, and who waits for that. It is what the epoch loop and the sending
 * thread share, and its lock is never held over I/O. Thread-safe.
 */
final class Progress {
    private final List<Flush> flushes = new ArrayList<>();
    private Published published;

    /** An earlier {@link #published}, whose offsets count as committed once its messages are sent. */
    private Published awaited;

    private Map<Long, Offsets> committed;
    private Place sent;
    private State state = State.RUNNING;
    private @Nullable SqlException error;
    private boolean paused;
    private boolean closed;
    private boolean hurried;

    private record Published(Boundary end, Map<Long, Offsets> offsets) {}

    private record Flush(long messages, CompletableFuture<Void> done) {}

    Progress(Ledger.Page recovered) {
        committed = recovered.offsets();
        sent = recovered.sent();
        published = new Published(recovered.sealed(), committed);
        awaited = published;
    }

    synchronized void publish(Boundary end, Map<Long, Offsets> offsets) {
        published = new Published(end, offsets);
        noteCommitted();
        if (!isIdle()) {
            notifyAll();
        }
    }

    synchronized Boundary published() {
        return published.end;
    }

    synchronized void setPaused(boolean wanted) {
        if (paused != wanted) {
            paused = wanted;
            hurry();
            failFlushes(unsent("paused"));
        }
    }

    synchronized TopicSinkStatus status() {
        return new TopicSinkStatus(
                state,
                error == null ? null : error.getMessage(),
                published.end.position() - sent.position(),
                committed);
    }

    synchronized CompletableFuture<Void> flush() {
        if (state == State.STOPPED && error != null) {
            return CompletableFuture.failedFuture(error);
        }
        if (isIdle()) {
            return CompletableFuture.completedFuture(null);
        }
        if (closed || paused) {
            return CompletableFuture.failedFuture(unsent(closed ? "closed" : "paused"));
        }
        // Those who wait for the same messages share a future, so that waits that were given up do not pile up.
        if (flushes.isEmpty() || flushes.get(flushes.size() - 1).messages < published.end.messages()) {
            flushes.add(new Flush(published.end.messages(), new CompletableFuture<>()));
        }
        hurry();
        return flushes.get(flushes.size() - 1).done.copy();
    }

    /** Waits until there is something to send, and returns false if nothing ever will be. */
    synchronized boolean awaitWork() throws InterruptedException {
        while (!isOver() && (paused || isIdle())) {
            wait();
        }
        hurried = false;
        return !isOver();
    }

    /** Waits before a retry, unless someone asks for one sooner. */
    synchronized void backOff(Duration delay) throws InterruptedException {
        long end = System.nanoTime() + delay.toNanos();
        for (long left = delay.toNanos(); left > 0 && !hurried && !isOver(); left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    synchronized void sent(Place place) {
        sent = place;
        state = State.RUNNING;
        error = null;
        noteCommitted();
        while (!flushes.isEmpty() && flushes.get(0).messages <= place.messages()) {
            flushes.remove(0).done.complete(null);
        }
    }

    /** A flush outlasts an outage, but not what someone has to mend. */
    synchronized void retrying(SqlException failure, boolean isOutage) {
        state = State.RETRYING;
        error = failure;
        if (!isOutage && !hurried) {
            failFlushes(failure);
        }
    }

    synchronized void stopped(SqlException reason) {
        state = State.STOPPED;
        error = reason;
        failFlushes(reason);
    }

    /** Lets no more rounds begin. */
    synchronized void close() {
        closed = true;
        failFlushes(unsent("closed"));
        notifyAll();
    }

    private void noteCommitted() {
        if (isIdle()) {
            awaited = published;
        }
        if (sent.messages() >= awaited.end.messages()) {
            committed = awaited.offsets;
            awaited = published;
        }
    }

    private void hurry() {
        hurried = true;
        notifyAll();
    }

    private boolean isIdle() {
        return sent.messages() >= published.end.messages();
    }

    private boolean isOver() {
        return closed || state == State.STOPPED;
    }

    private void failFlushes(SqlException reason) {
        flushes.forEach(flush -> flush.done.completeExceptionally(reason));
        flushes.clear();
    }

    private static SqlException unsent(String why) {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the sink was " + why + " before it could send its rows");
    }
}
