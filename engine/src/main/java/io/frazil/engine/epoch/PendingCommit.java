package io.frazil.engine.epoch;

import io.frazil.core.error.SqlException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A commit that has been submitted. */
public final class PendingCommit {
    final Commit commit;
    final CompletableFuture<Void> done = new CompletableFuture<>();
    private final CommitQueue queue;

    PendingCommit(Commit commit, CommitQueue queue) {
        this.commit = commit;
        this.queue = queue;
    }

    /** Completes, on the loop's thread, when {@link #await} would no longer wait. */
    public CompletionStage<Void> done() {
        return done;
    }

    public boolean isDone() {
        return done.isDone();
    }

    /**
     * Returns once the commit is durable and visible to everyone, or throws if it was refused. It can be cancelled
     * only while it is still queued.
     */
    public void await(Cancellation cancellation) {
        Cancellation whileQueued = () -> {
            try {
                queue.checkRunning();
                cancellation.check();
            } catch (SqlException e) {
                if (withdraw() || !queue.isServed()) {
                    throw e;
                }
            }
        };
        whileQueued.await(done);
    }

    /** Takes it back if it is still queued, and returns whether it was. */
    public boolean withdraw() {
        return !isDone() && queue.remove(this);
    }
}
