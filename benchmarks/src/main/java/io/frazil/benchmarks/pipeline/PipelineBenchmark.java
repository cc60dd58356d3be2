package io.frazil.benchmarks.pipeline;

import io.frazil.benchmarks.Freshness;
import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.sql.SQLException;

/** Events per server CPU-second beside a bare JSON decode of the same bytes, and freshness under a steady load. */
public final class PipelineBenchmark {
    private static final int ORDERS = 5_000_000;
    private static final int STEADY_PER_SECOND = 50_000;
    /** Long enough to span several checkpoints and Iceberg commits. */
    private static final int STEADY_SECONDS = 30;

    private static final double LEAST_RATIO = 0.25;
    private static final double MOST_P99_MILLIS = 100;

    private PipelineBenchmark() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        double ratio;
        Freshness freshness;
        try (ServerProcess server = new ServerProcess("--memory", "1g")) {
            // Like the peer, the server is measured once its code is compiled. The first pass is printed too.
            throughput(server, "cold", Orders.generate(ORDERS));
            ratio = ratioToDecode(server);
            freshness = freshness(server);
        }
        System.out.printf(
                "pipeline %.2fx a bare decode (target %.2f), freshness p50 %.0f ms, p99 %.0f ms (target %.0f)%n",
                ratio, LEAST_RATIO, freshness.medianMillis(), freshness.p99Millis(), MOST_P99_MILLIS);
        System.exit(ratio >= LEAST_RATIO && freshness.p99Millis() < MOST_P99_MILLIS ? 0 : 1);
    }

    private static double ratioToDecode(ServerProcess server) throws IOException, SQLException {
        Orders orders = Orders.generate(ORDERS);
        double rate = throughput(server, "orders", orders);
        double peer = BareDecode.rate(orders);
        System.out.printf("bare Jackson decode: %,.0f events per CPU-second%n", peer);
        return rate / peer;
    }

    private static double throughput(ServerProcess server, String topic, Orders orders) throws SQLException {
        try (OrderPipeline pipeline = new OrderPipeline(server, topic)) {
            long started = System.nanoTime();
            double cpuBefore = server.cpuSeconds();
            orders.records().forEach(pipeline::send);
            pipeline.flush();
            double rate = orders.count() / (server.cpuSeconds() - cpuBefore);
            double seconds = (System.nanoTime() - started) / 1e9;
            pipeline.check(orders);
            System.out.printf(
                    "%s: %,d events in %.1f s, %,.0f per server CPU-second, totals right%n",
                    topic, orders.count(), seconds, rate);
            return rate;
        }
    }

    private static Freshness freshness(ServerProcess server) throws SQLException {
        Orders orders = Orders.generate(STEADY_PER_SECOND * STEADY_SECONDS);
        // Otherwise the pause in which this process collects the last run's orders would count as the server's.
        System.gc();
        try (OrderPipeline pipeline = new OrderPipeline(server, "steady")) {
            Freshness freshness = Freshness.measure(
                    server,
                    "SELECT sum(orders) FROM live_metrics",
                    order -> pipeline.send(orders.records().get(order)),
                    orders.count(),
                    STEADY_PER_SECOND);
            pipeline.flush();
            pipeline.check(orders);
            System.out.printf(
                    "steady: %,d events a second for %d s, freshness p50 %.1f ms, p99 %.1f ms, worst %.1f ms, totals right%n",
                    STEADY_PER_SECOND,
                    STEADY_SECONDS,
                    freshness.medianMillis(),
                    freshness.p99Millis(),
                    freshness.worstMillis());
            return freshness;
        }
    }
}
