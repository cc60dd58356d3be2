package io.frazil.sqllogictest;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    default void produce(String topic, int partition, List<String> values) {
        produceKeyed(
                topic,
                partition,
                values.stream().map(value -> new Sent(null, value)).toList());
    }

    void produceKeyed(String topic, int partition, List<Sent> records);

    /** A record for a topic. */
    record Sent(@Nullable String key, @Nullable String value) {
        /** Reads {@code key => value}, in which either can be NULL. */
        static Sent parse(String line) {
            String[] parts = line.split(" => ", 2);
            return new Sent(parts[0].equals("NULL") ? null : parts[0], parts[1].equals("NULL") ? null : parts[1]);
        }
    }

    /** Moves the server's clock on. */
    void advance(Duration time);

    @Override
    void close() throws IOException, SQLException;
}
