package io.frazil.benchmarks.lake;

import io.frazil.benchmarks.Latencies;
import io.frazil.benchmarks.ServerProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Filtered aggregates over a sink's history, beside DuckDB on the sink's own Parquet files. */
final class HistoryQueries {
    private static final int ROWS = 20_000_000;
    private static final int COMMITS = 20;
    private static final int WARMING_RUNS = 3;
    private static final int TIMED_RUNS = 7;
    private static final double TARGET = 3;

    /** Orders that come one a second, with values that are scattered by a multiplicative hash. */
    private static final String PIPELINE = """
            CREATE TABLE ranges (first bigint, last bigint) APPEND ONLY;
            CREATE SINK orders AS
              SELECT id, (hash % 1000003)::int AS customer, 'region-' || hash % 13 AS region,
                CASE WHEN hash % 7 < 5 THEN 'paid' WHEN hash % 7 = 5 THEN 'open' ELSE 'refunded' END AS status,
                (hash % 99991 * 0.01)::numeric(12,2) AS amount,
                timestamptz '2026-01-01 00:00:00+00' + id * interval '1 second' AS order_time
              FROM (SELECT id, id * 2654435761 % 4294967291 AS hash FROM ranges, generate_series(first, last) id)
            WITH (connector = 'iceberg', commit_interval = '1 day', enable_compaction = false)
            """;

    private record Query(String name, String sql) {}

    /** No file can be skipped for either. */
    private static final List<Query> QUERIES =
            List.of(new Query("revenue by region", """
                    SELECT region, count(*), sum(amount) FROM orders
                    WHERE status = 'paid' AND amount > 100 GROUP BY region ORDER BY region"""), new Query("some customers", """
                    SELECT count(*), sum(amount), max(id) FROM orders
                    WHERE customer < 50000 AND order_time >= timestamptz '2026-01-01 00:00:00+00'"""));

    private record Timing(List<String> rows, double firstMillis, double medianMillis) {}

    private HistoryQueries() {}

    static LakeBenchmark.Outcome measure(int divisor) throws Exception {
        double worst = 0;
        try (ServerProcess server = new ServerProcess("--memory", "1g");
                Connection frazil = server.connect()) {
            int rows = fill(server, ROWS / divisor / COMMITS);
            List<Path> files = rowsOf(frazil, "SELECT file_path FROM \"orders$files\"").stream()
                    .map(location -> Path.of(location.substring("file:".length())))
                    .toList();
            System.out.printf("%,d rows in %d Parquet files%n", rows, files.size());
            try (Connection duckDb = DuckDb.over("orders", files)) {
                for (Query query : QUERIES) {
                    worst = Math.max(worst, compare(query, frazil, duckDb));
                }
            }
        }
        return new LakeBenchmark.Outcome(
                "history queries take at most %.2fx DuckDB's time (target %.0f)".formatted(worst, TARGET),
                worst <= TARGET);
    }

    private static int fill(ServerProcess server, int rowsPerCommit) throws SQLException {
        server.execute(PIPELINE);
        for (int first = 1; first <= rowsPerCommit * COMMITS; first += rowsPerCommit) {
            server.execute("INSERT INTO ranges VALUES (" + first + ", " + (first + rowsPerCommit - 1) + ")");
            server.execute("FLUSH");
        }
        server.execute("CHECKPOINT");
        return rowsPerCommit * COMMITS;
    }

    /** Frazil's time as a multiple of DuckDB's. */
    private static double compare(Query query, Connection frazil, Connection duckDb) throws SQLException {
        Timing ours = time(frazil, query.sql());
        Timing theirs = time(duckDb, query.sql());
        if (!ours.rows().equals(theirs.rows())) {
            throw new IllegalStateException("Frazil gave " + ours.rows() + ", and DuckDB " + theirs.rows());
        }
        System.out.printf(
                "%s: Frazil %.0f ms (%.0f the first time), DuckDB %.0f ms (%.0f)%n",
                query.name(), ours.medianMillis(), ours.firstMillis(), theirs.medianMillis(), theirs.firstMillis());
        return ours.medianMillis() / theirs.medianMillis();
    }

    private static Timing time(Connection connection, String sql) throws SQLException {
        long start = System.nanoTime();
        List<String> first = rowsOf(connection, sql);
        double firstMillis = (System.nanoTime() - start) / 1e6;
        long[] nanos = new long[TIMED_RUNS];
        for (int run = 1 - WARMING_RUNS; run < TIMED_RUNS; run++) {
            start = System.nanoTime();
            List<String> rows = rowsOf(connection, sql);
            nanos[Math.max(0, run)] = System.nanoTime() - start;
            if (!rows.equals(first)) {
                throw new IllegalStateException("a query gave " + first + ", and then " + rows);
            }
        }
        return new Timing(first, firstMillis, Latencies.of(nanos).medianMillis());
    }

    private static List<String> rowsOf(Connection connection, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join("|", values));
            }
        }
        return rows;
    }
}
