package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A JDBC connection with short ways to run SQL. A row is its values as text, with {@code " | "} between them. */
record Client(Connection connection) implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** A line of column names and types, then the rows. */
    List<String> table(String query, boolean sort) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(query)) {
            return Outcome.Rows.read(results, sort).lines();
        }
    }

    List<String> rows(String query) throws SQLException {
        List<String> lines = table(query, false);
        return lines.subList(1, lines.size());
    }

    String row(String query) throws SQLException {
        List<String> rows = rows(query);
        if (rows.size() != 1) {
            throw new AssertionError("one row was expected, but " + query + " gave " + rows);
        }
        return rows.get(0);
    }

    void assertFails(String sql, String state, String message) {
        assertThatThrownBy(() -> run(sql))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
    }

    CopyManager copy() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    void cancel() throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    /** Polls until a query gives one row that is true. */
    void await(String query) throws Exception {
        await(query, () -> rows(query).equals(List.of("t")));
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long started = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
                throw new AssertionError("waited in vain for: " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
