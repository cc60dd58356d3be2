package io.frazil.pgwire;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.session.CopyInput;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.SessionListener;
import org.apache.arrow.memory.BufferAllocator;

/** Does for a session what it needs of its client. */
record ClientListener(Replies replies, Statements statements, Client.Link link, int processId)
        implements SessionListener {
    @Override
    public void notice(Notice notice) {
        replies.notice(notice);
    }

    @Override
    public void settingChanged(String name, String value) {
        replies.parameterStatus(name, value);
    }

    @Override
    public BatchCursor receive(CopyInput input, BufferAllocator allocator, Runnable checkCancelled) {
        return new CopyIn(input, new CopyData(link.inbox(), checkCancelled), replies, allocator);
    }

    @Override
    public void addPreparedStatement(String name, PreparedStatement statement) {
        statements.add(
                name,
                new Statement(
                        statement,
                        statement.parameterTypes().stream()
                                .map(type -> new Parameter(type.oid(), type))
                                .toList()));
    }

    @Override
    public PreparedStatement preparedStatement(String name) {
        PreparedStatement prepared = statements.get(name).prepared();
        if (prepared == null) {
            throw SqlException.unsupported("EXECUTE of an empty statement");
        }
        return prepared;
    }

    @Override
    public void preparedStatementsDropped() {
        statements.removeNamed();
    }

    @Override
    public boolean dropPreparedStatement(String name) {
        return statements.remove(name);
    }

    @Override
    public void disconnect(SqlException reason) {
        link.end().accept(reason);
    }
}
