package io.frazil.core.session;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;

/** Hears what a session has to tell its client, on the thread that is calling the session. */
public interface SessionListener {
    void notice(Notice notice);

    /** A setting that clients track, such as {@code TimeZone}, has this value from now on. */
    void settingChanged(String name, String value);

    /** DEALLOCATE or DISCARD has dropped every prepared statement. */
    void preparedStatementsDropped();

    /** DEALLOCATE drops a prepared statement. Returns whether there was one of that name. */
    boolean dropPreparedStatement(String name);

    /** Ends the connection, even one that is not being read, and closes the session. Any thread may call it. */
    void disconnect(SqlException reason);
}
