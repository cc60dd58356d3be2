package io.frazil.core.session;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import org.apache.arrow.memory.BufferAllocator;

/** The listener of a session of the server's own, whose statements need nothing of a client. */
public final class NoClient implements SessionListener {
    @Override
    public int processId() {
        return 0;
    }

    @Override
    public void notice(Notice notice) {}

    @Override
    public void settingChanged(String name, String value) {}

    @Override
    public BatchCursor receive(CopyInput input, BufferAllocator allocator, Runnable checkCancelled) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void addPreparedStatement(String name, PreparedStatement statement) {
        throw new UnsupportedOperationException();
    }

    @Override
    public PreparedStatement preparedStatement(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void preparedStatementsDropped() {}

    @Override
    public boolean dropPreparedStatement(String name) {
        return false;
    }

    @Override
    public void disconnect(SqlException reason) {}
}
