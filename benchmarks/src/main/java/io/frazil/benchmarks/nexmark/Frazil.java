package io.frazil.benchmarks.nexmark;

import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;

/** Frazil, through JDBC. Each query has a schema to itself. */
public final class Frazil implements Contestant {
    private static final int FETCH_ROWS = 10_000;

    private final Dialect dialect;
    private final String[] options;
    private ServerProcess server;
    private long stateBytes;

    /** Work in a schema that has the source. */
    private interface Work<T> {
        T with(Statement statement) throws SQLException, IOException;
    }

    /** Starts a server with these options. */
    public Frazil(Watermarks watermarks, String... options) throws IOException {
        dialect = new Dialect("frazil.sql", watermarks);
        this.options = options.clone();
        server = new ServerProcess(options);
    }

    @Override
    public Measurement measure(String query, Topic topic) throws IOException {
        return prepared(query, topic, statement -> {
            statement.execute("CREATE SINK result AS " + dialect.query(query) + " WITH (connector = 'blackhole')");
            Measurement measurement = measureReading(topic, statement);
            try (ResultSet sink = statement.executeQuery("SELECT state_bytes FROM frazil_catalog.sinks")) {
                stateBytes = sink.next() ? sink.getLong(1) : 0;
            }
            return measurement;
        });
    }

    @Override
    public Measurement write(String job, Topic topic, Path warehouse) throws IOException {
        return prepared(job, topic, statement -> {
            for (String sql : dialect.job(job, warehouse)) {
                statement.execute(sql);
            }
            return measureReading(topic, statement);
        });
    }

    /** The rows of the table that a job of any contestant has written. */
    public Rows written(Path warehouse) throws IOException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(dialect.job("written", warehouse).get(0));
            Rows rows = fetch("written", statement);
            statement.execute("DROP SOURCE written");
            return rows;
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** The size of the keys and values that the last measured query held at its end, in memory or not. */
    public long stateBytes() {
        return stateBytes;
    }

    @Override
    public Rows result(String query, Topic topic) throws IOException {
        return prepared(query, topic, statement -> {
            statement.execute("CREATE MATERIALIZED VIEW result AS " + dialect.query(query));
            readTopic(statement);
            return fetch("result", statement);
        });
    }

    private <T> T prepared(String query, Topic topic, Work<T> work) throws IOException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout((int) topic.timeLimit().toSeconds());
            statement.execute("CREATE SCHEMA nexmark; SET search_path = nexmark");
            for (String sql : dialect.preparation(query, topic)) {
                statement.execute(sql);
            }
            T outcome = work.with(statement);
            // Clearing this query's state away is no part of the next one's cost.
            statement.execute("DROP SCHEMA nexmark CASCADE");
            statement.execute("CHECKPOINT");
            return outcome;
        } catch (SQLException e) {
            restart();
            throw failed(e);
        } catch (IOException e) {
            restart();
            throw e;
        }
    }

    private void restart() throws IOException {
        server.handle().destroyForcibly();
        server.close();
        server = new ServerProcess(options);
    }

    private static IOException failed(SQLException cause) {
        return new IOException("Frazil: " + cause.getMessage(), cause);
    }

    private Measurement measureReading(Topic topic, Statement statement) throws IOException {
        return Measurement.of(server.handle(), topic, () -> {
            try {
                readTopic(statement);
                statement.execute("CHECKPOINT");
            } catch (SQLException e) {
                throw failed(e);
            }
        });
    }

    private static Rows fetch(String relation, Statement statement) throws SQLException {
        statement.getConnection().setAutoCommit(false);
        statement.setFetchSize(FETCH_ROWS);
        Rows rows = rowsOf(statement.executeQuery("SELECT * FROM " + relation));
        statement.getConnection().setAutoCommit(true);
        return rows;
    }

    private static void readTopic(Statement statement) throws SQLException {
        statement.execute("ALTER SOURCE events RESUME");
        statement.execute("FLUSH");
    }

    private static Rows rowsOf(ResultSet result) throws SQLException {
        Rows rows = new Rows();
        Object[] values = new Object[result.getMetaData().getColumnCount()];
        while (result.next()) {
            for (int column = 1; column <= values.length; column++) {
                values[column - 1] =
                        result.getMetaData().getColumnTypeName(column).equals("timestamp")
                                ? result.getObject(column, LocalDateTime.class)
                                : result.getString(column);
            }
            rows.add(values);
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
