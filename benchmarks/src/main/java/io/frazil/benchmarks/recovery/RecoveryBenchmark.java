package io.frazil.benchmarks.recovery;

import io.frazil.benchmarks.Sales;
import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/**
 * The time from launching the server to its first answer: on an empty folder, and after kill -9 with a small and a large
 * state. The log since the last checkpoint is the same for both, so the two should take about as long.
 */
public final class RecoveryBenchmark {
    private static final int STARTS = 3;
    private static final int SMALL_STATE = 50_000;
    private static final int LARGE_STATE = 5_000_000;
    private static final int LOGGED_EVENTS = 500_000;
    private static final double MOST_RATIO = 1.5;

    private RecoveryBenchmark() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        double start = firstStart();
        double small = recovery(SMALL_STATE);
        double large = recovery(LARGE_STATE);
        System.out.printf(
                "first answer %.1f s; recovery %.1f s, and %.2fx that with %d times the state (target %.2f)%n",
                start, small, large / small, LARGE_STATE / SMALL_STATE, MOST_RATIO);
        System.exit(large / small <= MOST_RATIO ? 0 : 1);
    }

    private static double firstStart() throws IOException, SQLException {
        double[] seconds = new double[STARTS];
        for (int run = 0; run < STARTS; run++) {
            long launched = System.nanoTime();
            try (ServerProcess server = new ServerProcess("--memory", "1g")) {
                seconds[run] = untilAnswer(server, "SELECT 1", 1, launched, "empty folder");
            }
        }
        Arrays.sort(seconds);
        return seconds[STARTS / 2];
    }

    private static double recovery(int customers) throws IOException, SQLException {
        try (ServerProcess server = new ServerProcess("--memory", "1g")) {
            Sales sales = fill(server, customers);
            server.kill();
            long launched = System.nanoTime();
            server.start();
            String label = "%,d groups and %,d logged events".formatted(customers, LOGGED_EVENTS);
            double seconds = untilAnswer(server, "SELECT sales FROM progress", sales.sent(), launched, label);
            sales.check();
            return seconds;
        }
    }

    /** The events after the checkpoint take far less time than is left until the next one. */
    private static Sales fill(ServerProcess server, int customers) throws SQLException {
        try (Sales sales = new Sales(server)) {
            for (int customer = 0; customer < customers; customer++) {
                sales.send(customer);
            }
            sales.flush();
            server.execute("CHECKPOINT");
            for (int event = 0; event < LOGGED_EVENTS; event++) {
                sales.send(event % SMALL_STATE);
            }
            sales.flush();
            return sales;
        }
    }

    private static double untilAnswer(ServerProcess server, String query, long expected, long launched, String label)
            throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            double seconds = (System.nanoTime() - launched) / 1e9;
            if (!row.next() || row.getLong(1) != expected) {
                throw new IllegalStateException(query + " did not give " + expected);
            }
            System.out.printf(
                    "%s: first answer after %.2f s and %.2f CPU-seconds%n", label, seconds, server.cpuSeconds());
            return seconds;
        }
    }
}
