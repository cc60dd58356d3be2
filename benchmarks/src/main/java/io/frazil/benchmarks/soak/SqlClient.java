package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A client of the PostgreSQL port. It connects again after a kill; any other error is a failure. */
abstract class SqlClient implements Client {
    private static final String CONNECTION_ERRORS = "08";
    private static final Duration RETRY = Duration.ofMillis(500);

    private final ServerProcess server;
    private @Nullable Connection connection;

    SqlClient(ServerProcess server) {
        this.server = server;
    }

    /** Checks that the server has all that it acknowledged, and learns what became of the work that it did not. */
    abstract void reconnected(Statement statement) throws SQLException;

    abstract Duration work(Statement statement) throws SQLException;

    @Override
    public final Duration step() throws SQLException {
        try {
            if (connection == null) {
                connection = server.connect();
                try (Statement statement = connection.createStatement()) {
                    reconnected(statement);
                }
            }
            try (Statement statement = connection.createStatement()) {
                return work(statement);
            }
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).startsWith(CONNECTION_ERRORS)) {
                throw e;
            }
            close();
            return RETRY;
        }
    }

    @Override
    public final void finish() throws SQLException {
        try (Connection last = server.connect();
                Statement statement = last.createStatement()) {
            reconnected(statement);
        }
    }

    @Override
    public final void close() throws SQLException {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    /** The one row of a query of whole numbers, with 0 for NULL. */
    static long[] numbers(Statement statement, String query) throws SQLException {
        try (ResultSet row = statement.executeQuery(query)) {
            Client.require(row.next(), "no row from %s", query);
            long[] values = new long[row.getMetaData().getColumnCount()];
            for (int column = 0; column < values.length; column++) {
                values[column] = row.getLong(column + 1);
            }
            return values;
        }
    }
}
