package io.frazil.pgwire;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.session.SessionFactory;
import io.frazil.core.session.SessionListener;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A client that has started up: its session, and the statements and portals that it has named. */
final class Client implements AutoCloseable {
    /** The name of the statement and the portal that are replaced without being closed. */
    static final String UNNAMED = "";

    private final Session session;
    private final Replies replies;
    private final Map<String, Statement> statements;
    private final Map<String, Portal> portals = new HashMap<>();
    private volatile boolean cancelled;

    private Client(Session session, Replies replies, Map<String, Statement> statements) {
        this.session = session;
        this.replies = replies;
        this.statements = statements;
    }

    static Client open(
            SessionFactory sessions, Map<String, String> settings, Replies replies, Consumer<SqlException> end) {
        Map<String, Statement> statements = new HashMap<>();
        return new Client(sessions.open(settings, new Listener(replies, statements, end)), replies, statements);
    }

    Session session() {
        return session;
    }

    Replies replies() {
        return replies;
    }

    Statement statement(String name) {
        Statement statement = statements.get(name);
        if (statement == null) {
            throw new SqlException(
                    SqlState.INVALID_SQL_STATEMENT_NAME,
                    name.isEmpty()
                            ? "unnamed prepared statement does not exist"
                            : "prepared statement \"" + name + "\" does not exist");
        }
        return statement;
    }

    void addStatement(String name, Statement statement) {
        if (statements.putIfAbsent(name, statement) != null) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"" + name + "\" already exists");
        }
    }

    void closeStatement(String name) {
        statements.remove(name);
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
        if (portals.putIfAbsent(portal.name(), portal) != null) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, "cursor \"" + portal.name() + "\" already exists");
        }
    }

    void closePortal(String name) {
        Portal portal = portals.remove(name);
        if (portal != null) {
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
        replies.readyForQuery(status);
    }

    /** Stops the session's statement, or the sending of its rows. Any thread may call it. */
    void cancel() {
        cancelled = true;
        session.cancel();
    }

    /** A cancellation that came between messages has nothing to stop. */
    void forgetCancellation() {
        cancelled = false;
    }

    void throwIfCancelled() {
        if (cancelled) {
            throw new SqlException(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
    }

    @Override
    public void close() {
        try (session) {
            closePortals();
        }
    }

    private record Listener(Replies replies, Map<String, Statement> statements, Consumer<SqlException> end)
            implements SessionListener {
        @Override
        public void disconnect(SqlException reason) {
            end.accept(reason);
        }

        @Override
        public void notice(Notice notice) {
            replies.notice(notice);
        }

        @Override
        public void settingChanged(String name, String value) {
            replies.parameterStatus(name, value);
        }

        @Override
        public void preparedStatementsDropped() {
            statements.keySet().removeIf(name -> !name.isEmpty());
        }

        @Override
        public boolean dropPreparedStatement(String name) {
            return statements.remove(name) != null;
        }
    }
}
