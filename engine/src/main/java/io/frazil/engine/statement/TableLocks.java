package io.frazil.engine.statement;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Runs autocommit statements again when they conflict. They run side by side at first. One that has lost a race then
 * takes its table for itself, so that a long statement is not starved by short ones. Thread-safe.
 */
public final class TableLocks {
    private final LoadingCache<Long, ReadWriteLock> locks =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantReadWriteLock(true)));

    /** Repeats {@code attempt}, which rolls back when it fails, until it meets no conflict. */
    public <T> T retryingConflicts(long table, Supplier<T> attempt) {
        ReadWriteLock tableLock = locks.getUnchecked(table);
        for (Lock lock = tableLock.readLock(); ; lock = tableLock.writeLock()) {
            lock.lock();
            try {
                return attempt.get();
            } catch (SqlException e) {
                if (e.state() != SqlState.SERIALIZATION_FAILURE) {
                    throw e;
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
