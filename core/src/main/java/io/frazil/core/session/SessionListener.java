package io.frazil.core.session;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import org.apache.arrow.memory.BufferAllocator;

/** Hears what a session has to tell its client, on the thread that is calling the session. */
public interface SessionListener {
    /** The number by which the client knows its session, or 0 for a session of the server's own. */
    int processId();

    void notice(Notice notice);

    /** A setting that clients track, such as {@code TimeZone}, has this value from now on. */
    void settingChanged(String name, String value);

    /**
     * Asks the client for the data of COPY FROM STDIN, and gives its rows with the {@linkplain CopyInput#receivedTypes types}
     * that {@code input} names. While it waits for the client, it runs {@code checkCancelled} now and then.
     */
    BatchCursor receive(CopyInput input, BufferAllocator allocator, Runnable checkCancelled);

    /** PREPARE names a statement. The protocol's own prepared statements share these names. Refuses one that is taken. */
    void addPreparedStatement(String name, PreparedStatement statement);

    /** The statement that PREPARE or the protocol has given this name. Throws if there is none. */
    PreparedStatement preparedStatement(String name);

    /** DEALLOCATE or DISCARD has dropped every prepared statement. */
    void preparedStatementsDropped();

    /** DEALLOCATE drops a prepared statement. Returns whether there was one of that name. */
    boolean dropPreparedStatement(String name);

    /** Ends the connection, even one that is not being read, and closes the session. Any thread may call it. */
    void disconnect(SqlException reason);
}
