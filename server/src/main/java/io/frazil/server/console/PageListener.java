package io.frazil.server.console;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.CopyInput;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.SessionListener;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;

/** Does for a session what it needs of its client, which is a page. */
final class PageListener implements SessionListener {
    private final int processId;
    private final EventStream events;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    PageListener(int processId, EventStream events) {
        this.processId = processId;
        this.events = events;
    }

    @Override
    public int processId() {
        return processId;
    }

    @Override
    public void notice(Notice notice) {
        events.send(new Event.Notice(notice.severity().name(), notice.message()));
    }

    @Override
    public void settingChanged(String name, String value) {}

    @Override
    public BatchCursor receive(CopyInput input, BufferAllocator allocator, Runnable checkCancelled) {
        throw SqlException.unsupported("COPY FROM STDIN in the console").withHint("Use \\copy in psql.");
    }

    @Override
    public void addPreparedStatement(String name, PreparedStatement statement) {
        if (prepared.putIfAbsent(name, statement) != null) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"" + name + "\" already exists");
        }
    }

    @Override
    public PreparedStatement preparedStatement(String name) {
        PreparedStatement statement = prepared.get(name);
        if (statement == null) {
            throw new SqlException(
                            SqlState.INVALID_SQL_STATEMENT_NAME, "prepared statement \"" + name + "\" does not exist")
                    .withHint("Each run in the console is a session of its own.");
        }
        return statement;
    }

    @Override
    public void preparedStatementsDropped() {
        prepared.clear();
    }

    @Override
    public boolean dropPreparedStatement(String name) {
        return prepared.remove(name) != null;
    }

    @Override
    public void disconnect(SqlException reason) {
        events.abandon();
    }
}
