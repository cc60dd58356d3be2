package io.frazil.engine.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.frazil.core.thread.Daemons;
import io.frazil.executor.exchange.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One thread fewer than there are workers, because whoever offers work is a worker too. Thread-safe.
 *
 * <p>A thread that has to wait helps instead, but only with work that is done for the same <em>client</em>, the outside
 * thread that began it, and only with work that cannot in turn wait for that thread.
 */
public final class WorkerPool implements Workers, AutoCloseable {
    private static final long LONG_EPOCH_NANOS = MILLISECONDS.toNanos(10);
    private static final int SHARE_OF_COSTLY_ROWS = 16;
    private static final int USUAL_RECORD_BYTES = 128;

    private final Parallelism parallelism;
    private final RightOfWay rightOfWay = new RightOfWay(System::nanoTime, LockSupport::parkNanos);
    private final List<Thread> threads = new ArrayList<>();
    private final ThreadLocal<Thread> client = ThreadLocal.withInitial(Thread::currentThread);
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition offered = lock.newCondition();
    private final Condition progressed = lock.newCondition();
    /** The jobs with tasks that nobody has begun: those that are waited for, newest first, then those started ahead. */
    private final Deque<Job> open = new ArrayDeque<>();

    private long jobCount;
    private boolean closed;
    private volatile boolean rowsAreCostly;

    public WorkerPool(Parallelism parallelism) {
        this.parallelism = parallelism;
        for (int number = 1; number < parallelism.workers(); number++) {
            threads.add(Daemons.unstarted("frazil-worker-" + number, this::serve));
        }
        threads.forEach(Thread::start);
    }

    @Override
    public int count() {
        return parallelism.workers();
    }

    @Override
    public int leastRows() {
        return parallelism.leastRows() / (rowsAreCostly ? SHARE_OF_COSTLY_ROWS : 1);
    }

    public RightOfWay rightOfWay() {
        return rightOfWay;
    }

    /** About how many bytes of records are worth decoding as one task. */
    public long sliceBytes() {
        return 1 + (long) USUAL_RECORD_BYTES * parallelism.leastRows();
    }

    /** Epochs are sized by time, so costly views get few rows in each. While epochs are long, fewer are worth sharing. */
    public void observeEpoch(long nanos) {
        rowsAreCostly = nanos >= LONG_EPOCH_NANOS;
    }

    @Override
    public void run(Task task) {
        lock.lock();
        try {
            Job job = new Job(task, count(), false);
            open.addFirst(job);
            offered.signalAll();
            progressed.signalAll();
            job.join();
        } finally {
            lock.unlock();
        }
    }

    /** Offers work ahead of need. It must not wait for other work of the pool. */
    public Job start(Runnable work) {
        lock.lock();
        try {
            Job job = new Job((worker, awaitTurn) -> work.run(), 1, true);
            open.addLast(job);
            offered.signal();
            return job;
        } finally {
            lock.unlock();
        }
    }

    /** Ends the threads, once they have done what they have begun. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            offered.signalAll();
        } finally {
            lock.unlock();
        }
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }

    private void serve() {
        lock.lock();
        try {
            while (!closed) {
                Job job = open.peekFirst();
                if (job == null) {
                    offered.awaitUninterruptibly();
                } else {
                    client.set(job.owner);
                    job.runNext();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Tasks that are begun in order. The pool's lock guards it, and is released while a task runs. */
    public final class Job {
        private final Task task;
        private final int size;
        private final boolean ahead;
        private final Thread owner = client.get();
        private final long number = jobCount++;
        private final BitSet done = new BitSet();
        private int begun;
        private @Nullable Throwable failure;

        private Job(Task task, int size, boolean ahead) {
            this.task = task;
            this.size = size;
            this.ahead = ahead;
        }

        /** Returns once the work is done, by this thread if no other has begun it, and throws what it threw. */
        public void await() {
            lock.lock();
            try {
                join();
            } finally {
                lock.unlock();
            }
        }

        /** Drops the work if it has not begun, and otherwise waits for it to end, however it does. */
        public void abandon() {
            lock.lock();
            try {
                skipRest();
                while (!areDone(size)) {
                    progressed.awaitUninterruptibly();
                }
            } finally {
                lock.unlock();
            }
        }

        private void join() {
            while (begun < size) {
                runNext();
            }
            helpUntilDone(size);
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
            }
        }

        private void awaitTurn(int index) {
            lock.lock();
            try {
                helpUntilDone(index);
                if (failure != null) {
                    throw new CancellationException("another worker has failed");
                }
            } finally {
                lock.unlock();
            }
        }

        private void helpUntilDone(int tasks) {
            while (!areDone(tasks)) {
                Job other = open.stream().filter(this::mayWaitIn).findFirst().orElse(null);
                if (other == null) {
                    progressed.awaitUninterruptibly();
                } else {
                    other.runNext();
                }
            }
        }

        /** A newer job of the same client was begun by a task that is being waited for. */
        private boolean mayWaitIn(Job other) {
            return other.owner.equals(owner) && (other.ahead || other.number > number);
        }

        private boolean areDone(int tasks) {
            return done.nextClearBit(0) >= tasks;
        }

        private void runNext() {
            int index = begun++;
            if (begun == size) {
                open.remove(this);
            }
            Throwable thrown = null;
            lock.unlock();
            try {
                task.run(index, () -> awaitTurn(index));
            } catch (RuntimeException | Error e) {
                // The thread that waits for the job throws it again.
                thrown = e;
            } finally {
                lock.lock();
            }
            if (thrown != null && failure == null) {
                failure = thrown;
                skipRest();
            }
            done.set(index);
            progressed.signalAll();
        }

        private void skipRest() {
            done.set(begun, size);
            begun = size;
            open.remove(this);
        }
    }
}
