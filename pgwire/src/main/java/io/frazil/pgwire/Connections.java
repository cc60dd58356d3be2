package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The open connections of a server, by the keys with which their clients may cancel statements. Thread-safe. */
final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    /** So many more than the limit are let in only to be told so, or to cancel a statement. */
    private static final int MOST_BEYOND_LIMIT = 1000;

    private final int limit;
    private final SecureRandom random = new SecureRandom();
    private final Map<CancelKey, Connection> open = new HashMap<>();
    private int lastProcessId;
    private boolean shuttingDown;

    /** What a client must quote to cancel its statement. */
    record CancelKey(int processId, int secret) {}

    Connections(int limit) {
        this.limit = limit;
    }

    synchronized CancelKey newKey() {
        lastProcessId = lastProcessId % Integer.MAX_VALUE + 1;
        return new CancelKey(lastProcessId, random.nextInt());
    }

    synchronized void add(CancelKey key, Connection connection) {
        open.put(key, connection);
    }

    synchronized void remove(CancelKey key) {
        open.remove(key);
        notifyAll();
    }

    synchronized int count() {
        return open.size();
    }

    /** Whether a new connection is to be closed unanswered. */
    synchronized boolean isOverrun() {
        return open.size() >= limit + MOST_BEYOND_LIMIT;
    }

    /** Refuses a session to a connection that has been added, if there is no room for one. */
    synchronized void checkRoom() {
        if (shuttingDown) {
            throw shutdownError();
        }
        if (open.size() > limit) {
            throw new SqlException(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
        }
    }

    /** Cancels a statement. A wrong key is ignored, so that a guess learns nothing. */
    void cancel(CancelKey key) {
        Connection connection;
        synchronized (this) {
            connection = open.get(key);
        }
        if (connection != null) {
            connection.cancel();
        }
    }

    void shutDown(Duration grace) {
        List<Connection> remaining;
        synchronized (this) {
            shuttingDown = true;
            remaining = List.copyOf(open.values());
        }
        remaining.forEach(connection -> connection.end(shutdownError()));
        awaitEmpty(grace);
    }

    private synchronized void awaitEmpty(Duration grace) {
        long start = System.nanoTime();
        try {
            while (!open.isEmpty()) {
                long left = grace.toNanos() - (System.nanoTime() - start);
                if (left <= 0) {
                    LOG.warn("{} sessions did not end within {}", open.size(), grace);
                    return;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static SqlException shutdownError() {
        return new SqlException(SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command");
    }
}
