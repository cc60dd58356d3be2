package io.frazil.engine.epoch;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The commits that have not been answered. Any thread adds and withdraws them, and the loop's thread does the rest. */
final class CommitQueue {
    private final Thread loop;
    private final Cancellation whileRunning;
    private final Queue<PendingCommit> commits = new ConcurrentLinkedQueue<>();

    /** Commits that have been run, and are answered once a checkpoint holds them. */
    private final List<PendingCommit> awaitingCheckpoint = new ArrayList<>();

    private int lastGroup;

    CommitQueue(Thread loop, Cancellation whileRunning) {
        this.loop = loop;
        this.whileRunning = whileRunning;
    }

    PendingCommit add(Commit commit) {
        PendingCommit pending = new PendingCommit(commit, this);
        commits.add(pending);
        return pending;
    }

    /** Returns whether it was still queued. */
    boolean remove(PendingCommit pending) {
        return commits.remove(pending);
    }

    /** Throws once the loop has been told to stop. */
    void checkRunning() {
        whileRunning.check();
    }

    /** Whether a commit that has left the queue may still be answered. */
    boolean isServed() {
        return loop.isAlive();
    }

    /**
     * When commits have been coming in groups, lets the threads that are about to add more run first, so that those share
     * this epoch and its fsync. On a core that nothing else wants, this returns at once.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on what the scheduler makes of it.
    void gather() {
        if (lastGroup > 1 && !commits.isEmpty()) {
            Thread.yield();
        }
    }

    /** Adds to {@code admitted} the commits of the next epoch, up to about {@code bytes}. Returns whether any left the queue. */
    boolean admit(Admission admission, List<PendingCommit> admitted, Set<Long> blocked, long bytes) {
        boolean took = false;
        for (Iterator<PendingCommit> waiting = commits.iterator(); waiting.hasNext() && admission.bytes() < bytes; ) {
            PendingCommit next = waiting.next();
            if (!blocked.isEmpty()
                    && next.commit.writes().stream().anyMatch(changes -> blocked.contains(changes.table()))) {
                continue;
            }
            if (!admitted.isEmpty()
                    && (next.commit.alone() || admitted.get(0).commit.alone())) {
                break;
            }
            if (!commits.remove(next)) {
                continue;
            }
            took = true;
            try {
                admission.admit(next.commit);
                admitted.add(next);
            } catch (RuntimeException e) {
                // Nothing of a refused commit has been applied, so even a bug in it need not stop the server.
                next.done.completeExceptionally(e);
            }
        }
        return took;
    }

    /** Answers the commits of an epoch that is durable, but for those that only a checkpoint makes last. */
    void answer(List<PendingCommit> admitted, boolean droppedHolder) {
        lastGroup = admitted.size();
        for (PendingCommit pending : admitted) {
            if (droppedHolder || pending.commit.filled() != null) {
                awaitingCheckpoint.add(pending);
            } else {
                pending.done.complete(null);
            }
        }
    }

    boolean awaitsCheckpoint() {
        return !awaitingCheckpoint.isEmpty();
    }

    /** What answers, on any thread, the commits that a checkpoint begun now will hold. */
    Runnable takeCheckpointAnswers() {
        List<PendingCommit> answered = List.copyOf(awaitingCheckpoint);
        awaitingCheckpoint.clear();
        return () -> answered.forEach(pending -> pending.done.complete(null));
    }
}
