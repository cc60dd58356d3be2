package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.User;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.session.SessionFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client that has started up: its session, and the statements and portals that it has named. */
final class Client implements AutoCloseable {
    /** The name of the statement and the portal that are replaced without being closed. */
    static final String UNNAMED = "";

    private final Session session;
    private final Replies replies;
    private final Statements statements;
    private final Map<String, Portal> portals = new HashMap<>();
    private final Allowance portalAllowance = new Allowance("portals", 1000);
    private final Link link;
    private @Nullable Future<?> idleTimer;
    private volatile boolean cancelled;

    /** What a client needs of its connection besides replies. Any thread may {@code end} it, with a reason. */
    record Link(Inbox inbox, ScheduledExecutorService timers, Consumer<SqlException> end) {}

    private Client(Session session, Replies replies, Statements statements, Link link) {
        this.link = link;
        this.session = session;
        this.replies = replies;
        this.statements = statements;
    }

    static Client open(
            SessionFactory sessions,
            User user,
            Map<String, String> settings,
            Replies replies,
            Link link,
            int processId) {
        Statements statements = new Statements();
        return new Client(
                sessions.open(user, settings, new ClientListener(replies, statements, link, processId)),
                replies,
                statements,
                link);
    }

    Session session() {
        return session;
    }

    Replies replies() {
        return replies;
    }

    Statements statements() {
        return statements;
    }

    Portal portal(String name) {
        Portal portal = portals.get(name);
        if (portal == null) {
            throw new SqlException(SqlState.INVALID_CURSOR_NAME, "portal \"" + name + "\" does not exist");
        }
        return portal;
    }

    void addPortal(Portal portal) {
        if (portal.name().isEmpty()) {
            closePortal(UNNAMED);
        }
        if (portals.containsKey(portal.name())) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, "cursor \"" + portal.name() + "\" already exists");
        }
        portalAllowance.take(portal.name(), portal.size());
        portals.put(portal.name(), portal);
    }

    void closePortal(String name) {
        Portal portal = portals.remove(name);
        if (portal != null) {
            portalAllowance.giveBack(name, portal.size());
            portal.close();
        }
    }

    boolean hasSuspendedPortal() {
        for (Portal portal : portals.values()) {
            if (portal.isSuspended()) {
                return true;
            }
        }
        return false;
    }

    /** Closes every portal, as the end of a transaction does. */
    void closePortals() {
        while (!portals.isEmpty()) {
            closePortal(portals.keySet().iterator().next());
        }
    }

    /** Ends an exchange. */
    void ready() {
        TransactionStatus status = session.transactionStatus();
        if (status == TransactionStatus.IDLE) {
            closePortals();
        }
        long limit = session.idleLimitMillis();
        if (limit > 0) {
            idleTimer = link.timers.schedule(() -> link.end.accept(idleTooLong(status)), limit, TimeUnit.MILLISECONDS);
        }
        replies.readyForQuery(status);
    }

    private static SqlException idleTooLong(TransactionStatus status) {
        return status == TransactionStatus.IDLE
                ? new SqlException(SqlState.IDLE_SESSION_TIMEOUT, "terminating connection due to idle-session timeout")
                : new SqlException(
                        SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT,
                        "terminating connection due to idle-in-transaction timeout");
    }

    /** Stops the session's statement, or the sending of its rows. Any thread may call it. */
    void cancel() {
        cancelled = true;
        session.cancel();
    }

    /** The client is no longer idle, and a cancellation that came between messages has nothing to stop. */
    void beginMessage() {
        cancelled = false;
        stopIdleTimer();
    }

    private void stopIdleTimer() {
        if (idleTimer != null) {
            idleTimer.cancel(false);
            idleTimer = null;
        }
    }

    void throwIfCancelled() {
        if (cancelled) {
            throw new SqlException(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
    }

    @Override
    public void close() {
        stopIdleTimer();
        try (session) {
            closePortals();
        }
    }
}
