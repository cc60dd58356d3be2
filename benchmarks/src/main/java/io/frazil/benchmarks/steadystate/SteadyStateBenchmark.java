package io.frazil.benchmarks.steadystate;

import io.frazil.benchmarks.Freshness;
import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs the fraud pipeline to a million events, or as many as the first argument says, and on to ten times that. Then
 * measures its freshness while another view is created, again and again, over the payments that it has stored.
 */
public final class SteadyStateBenchmark {
    private static final int EVENTS = 1_000_000;
    private static final int GROWTH = 10;
    private static final int EVENTS_PER_CARD = 20;

    /** The event time that the first events span: several times the longest window. */
    private static final long FIRST_SPAN_MICROS = TimeUnit.MINUTES.toMicros(20);

    private static final int STEADY_PER_SECOND = 5_000;
    private static final int STEADY_SECONDS = 20;
    private static final double MOST_CHANGE = 0.2;
    private static final double MOST_P99_MILLIS = 250;

    private SteadyStateBenchmark() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        int events = arguments.length == 0 ? EVENTS : Integer.parseInt(arguments[0]);
        Path script =
                Path.of(System.getProperty("frazil.launcher", "bin/frazil")).resolveSibling("../examples/fraud.sql");
        double change;
        Freshness freshness;
        try (ServerProcess server = new ServerProcess("--memory", "2g");
                FraudPipeline pipeline =
                        new FraudPipeline(server, script, events / EVENTS_PER_CARD, FIRST_SPAN_MICROS / events)) {
            double first = runTo(events, pipeline);
            change = runTo((long) GROWTH * events, pipeline) / first - 1;
            freshness = freshnessWhileCreating(server, pipeline);
            pipeline.check();
        }
        System.out.printf(
                "steady-state: state %+.1f%% after %d times the events (target within %.0f%%), freshness p99 %.0f ms"
                        + " while a view fills (target %.0f), results right%n",
                100 * change, GROWTH, 100 * MOST_CHANGE, freshness.p99Millis(), MOST_P99_MILLIS);
        System.exit(Math.abs(change) <= MOST_CHANGE && freshness.p99Millis() < MOST_P99_MILLIS ? 0 : 1);
    }

    private static double runTo(long events, FraudPipeline pipeline) throws SQLException {
        long started = System.nanoTime();
        while (pipeline.sent() < events) {
            pipeline.sendNext();
        }
        long bytes = pipeline.stateBytes();
        System.out.printf("%,d events, %.1f s: %,d bytes of state%n", events, secondsSince(started), bytes);
        return (double) bytes;
    }

    private static Freshness freshnessWhileCreating(ServerProcess server, FraudPipeline pipeline) throws SQLException {
        long stored = pipeline.sent();
        AtomicBoolean measuring = new AtomicBoolean(true);
        CompletableFuture<Void> creating = CompletableFuture.runAsync(() -> createViews(server, measuring));
        Freshness freshness;
        try {
            freshness = Freshness.measure(
                    server,
                    "SELECT count - " + stored + " FROM seen",
                    event -> pipeline.sendNext(),
                    STEADY_PER_SECOND * STEADY_SECONDS,
                    STEADY_PER_SECOND);
        } finally {
            measuring.set(false);
        }
        creating.join();
        System.out.printf(
                "%,d events a second meanwhile: freshness p50 %.1f ms, p99 %.1f ms, worst %.1f ms%n",
                STEADY_PER_SECOND, freshness.medianMillis(), freshness.p99Millis(), freshness.worstMillis());
        return freshness;
    }

    private static void createViews(ServerProcess server, AtomicBoolean wanted) {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            long started = System.nanoTime();
            int created = 0;
            do {
                statement.execute("""
                        CREATE MATERIALIZED VIEW spending AS
                        SELECT customer, country, count(*), sum(amount) FROM payments GROUP BY customer, country""");
                statement.execute("DROP MATERIALIZED VIEW spending");
                created++;
            } while (wanted.get());
            System.out.printf(
                    "a view over all payments: %d created, %.1f s each%n", created, secondsSince(started) / created);
        } catch (SQLException e) {
            throw new IllegalStateException("could not create the view", e);
        }
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
