package io.frazil.sqllogictest;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** An empty database for one script. */
public interface Target extends AutoCloseable {
    Connection connect() throws SQLException;

    /** The statement as this database must be given it. */
    default String translate(String sql) {
        return sql;
    }

    /** Stops and starts the server, with a last checkpoint unless it is to {@code crash}. */
    void restart(boolean crash) throws IOException;

    /** Sends records to a topic, and waits until they are acknowledged. */
    void produce(String topic, int partition, List<String> values);

    /** Moves the server's clock on. */
    void advance(Duration time);

    @Override
    void close() throws IOException, SQLException;
}
