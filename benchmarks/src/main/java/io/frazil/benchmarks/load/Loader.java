package io.frazil.benchmarks.load;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** Loads a new table of one server, checks what it then holds, and gives the rows a second. */
record Loader(Connector server) {
    /** Opens a connection. */
    interface Connector {
        Connection connect() throws SQLException;
    }

    double copy(OrderFile file) throws SQLException, IOException {
        try (Connection connection = server.connect()) {
            createTable(connection);
            long started = System.nanoTime();
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY orders FROM STDIN (FORMAT csv)", file.open());
            double seconds = (System.nanoTime() - started) / 1e9;
            checkAndDrop(connection, file.rows(), file.total());
            return file.rows() / seconds;
        }
    }

    double insert(int clients, Duration time) throws SQLException, InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try (Connection connection = server.connect()) {
            createTable(connection);
            List<Callable<Long>> loads = IntStream.range(0, clients)
                    .<Callable<Long>>mapToObj(client -> () -> insertFor(time, client, clients))
                    .toList();
            long rows = 0;
            for (Future<Long> load : threads.invokeAll(loads)) {
                rows += load.get();
            }
            checkAndDrop(connection, rows, BigDecimal.valueOf(rows));
            return rows * 1e9 / time.toNanos();
        } finally {
            threads.shutdown();
        }
    }

    private long insertFor(Duration time, int client, int clients) throws SQLException {
        try (Connection connection = server.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?, now())")) {
            long rows = 0;
            for (long started = System.nanoTime(); System.nanoTime() - started < time.toNanos(); ) {
                insert.setLong(1, rows * clients + client);
                insert.setInt(2, client);
                insert.setString(3, "region " + rows % 50);
                insert.setBigDecimal(4, BigDecimal.ONE);
                rows += insert.executeUpdate();
            }
            return rows;
        }
    }

    private static void createTable(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (" + OrderFile.COLUMNS + ")");
        }
    }

    /** The checkpoint keeps one load's background work out of the next. */
    private static void checkAndDrop(Connection connection, long rows, BigDecimal total) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            try (ResultSet found = statement.executeQuery("SELECT count(*), sum(amount) FROM orders")) {
                if (!found.next()
                        || found.getLong(1) != rows
                        || found.getBigDecimal(2).compareTo(total) != 0) {
                    throw new IllegalStateException("the table does not hold the rows that were loaded");
                }
            }
            statement.execute("DROP TABLE orders");
            statement.execute("CHECKPOINT");
        }
    }
}
