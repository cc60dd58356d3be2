package io.frazil.engine.statement;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.session.SessionState;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Runs autocommit statements again when they conflict. They run side by side at first. One that has lost a race then
 * takes its table for itself, so that a long statement is not starved by short ones or by the table's connector. Thread-safe.
 */
public final class TableLocks {
    private static final long SHARED_PATIENCE_MILLIS = 50;

    /** Looking for a cancellation costs a waiter its place in the queue, so one that could starve does it seldom. */
    private static final long EXCLUSIVE_PATIENCE_MILLIS = 5000;

    private final LoadingCache<Long, ReentrantReadWriteLock> locks =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantReadWriteLock(true)));

    /** Repeats {@code attempt}, which rolls back when it fails, until it meets no conflict. */
    public <T> T retryingConflicts(long table, Supplier<T> attempt, SessionState session) {
        ReadWriteLock tableLock = locks.getUnchecked(table);
        Runnable releaseInput = null;
        try {
            for (boolean first = true; ; first = false) {
                Lock lock = first ? tableLock.readLock() : tableLock.writeLock();
                acquire(lock, first ? SHARED_PATIENCE_MILLIS : EXCLUSIVE_PATIENCE_MILLIS, session);
                try {
                    if (!first && releaseInput == null) {
                        releaseInput = session.services().loop().holdInput(table);
                    }
                    return attempt.get();
                } catch (SqlException e) {
                    if (e.state() != SqlState.SERIALIZATION_FAILURE) {
                        throw e;
                    }
                    session.check();
                } finally {
                    lock.unlock();
                }
            }
        } finally {
            if (releaseInput != null) {
                releaseInput.run();
            }
        }
    }

    /** Whether a statement has the table for itself, or is waiting to. */
    public boolean isContested(long table) {
        ReentrantReadWriteLock tableLock = locks.getIfPresent(table);
        return tableLock != null && (tableLock.isWriteLocked() || tableLock.hasQueuedThreads());
    }

    private static void acquire(Lock lock, long patienceMillis, SessionState session) {
        long limit = session.settings().lockTimeoutMillis();
        long step = limit > 0 ? Math.min(limit, patienceMillis) : patienceMillis;
        try {
            for (long waited = step; !lock.tryLock(step, TimeUnit.MILLISECONDS); waited += step) {
                session.check();
                if (limit > 0 && waited >= limit) {
                    throw new SqlException(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "interrupted while waiting for a table", e);
        }
    }
}
