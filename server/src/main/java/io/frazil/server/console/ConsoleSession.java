package io.frazil.server.console;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.StatementFailures;
import java.util.List;

/** A session that works for one request. One thread uses it, except to cancel. */
final class ConsoleSession implements AutoCloseable {

    private final Session session;
    private final EventStream events;
    private final Runnable onClosed;

    ConsoleSession(Session session, EventStream events, Runnable onClosed) {
        this.session = session;
        this.events = events;
        this.onClosed = onClosed;
    }

    List<ParsedStatement> parse(String sql) {
        return session.parse(sql);
    }

    /** Runs the only statement of {@code sql}. */
    Outcome execute(String sql) {
        return execute(parse(sql).get(0), true);
    }

    /** The caller closes the outcome. {@link #commit} follows the {@code last} statement. */
    Outcome execute(ParsedStatement parsed, boolean last) {
        if (events.isStopped()) {
            throw new SqlException(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
        PreparedStatement prepared = session.prepare(parsed, List.of());
        if (!prepared.parameterTypes().isEmpty()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "there is no parameter $" + prepared.parameterTypes().size());
        }
        Result result = session.execute(prepared, List.of(), last);
        return new Outcome(result, prepared.columns(), session.timeZone());
    }

    /** Commits the implicit transaction, and returns false if one that BEGIN opened is still open. */
    boolean commit() {
        session.sync();
        return session.transactionStatus() == Session.TransactionStatus.IDLE;
    }

    /** Rolls back after {@code failure}, and gives what the user is told of it. */
    SqlException fail(Throwable failure) {
        session.fail();
        return StatementFailures.explain(failure);
    }

    void cancel() {
        session.cancel();
    }

    @Override
    public void close() {
        try {
            session.close();
        } finally {
            onClosed.run();
        }
    }
}
