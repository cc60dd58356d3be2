package io.frazil.benchmarks.pipeline;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.frazil.benchmarks.ServerProcess;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * How long each order takes from when it is due to be sent until a SELECT that counts it has returned. Orders are due on
 * a fixed schedule, so a stall counts against every order that it holds up.
 */
record Freshness(double medianMillis, double p99Millis, double worstMillis) {
    private static final long PAUSE_NANOS = MILLISECONDS.toNanos(1);
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(60_000);

    static Freshness measure(ServerProcess server, OrderPipeline pipeline, Orders orders, int perSecond)
            throws SQLException {
        long period = 1_000_000_000L / perSecond;
        long[] delays = new long[orders.count()];
        try (Connection reader = server.connect();
                PreparedStatement count = reader.prepareStatement("SELECT sum(orders) FROM live_metrics")) {
            visible(count);
            long start = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> send(pipeline, orders, start, period));
            for (int seen = 0; seen < delays.length; LockSupport.parkNanos(PAUSE_NANOS)) {
                int visible = visible(count);
                long elapsed = System.nanoTime() - start;
                for (; seen < visible; seen++) {
                    delays[seen] = elapsed - seen * period;
                }
                if (elapsed > delays.length * period + PATIENCE_NANOS) {
                    throw new IllegalStateException("only " + seen + " orders reached the view");
                }
            }
            sending.join();
        }
        Arrays.sort(delays);
        return new Freshness(
                delays[delays.length / 2] / 1e6,
                delays[(int) (delays.length * 0.99)] / 1e6,
                delays[delays.length - 1] / 1e6);
    }

    private static void send(OrderPipeline pipeline, Orders orders, long start, long period) {
        for (int order = 0; order < orders.count(); order++) {
            while (System.nanoTime() - start < order * period) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
            pipeline.send(orders.records().get(order));
        }
    }

    private static int visible(PreparedStatement count) throws SQLException {
        try (ResultSet rows = count.executeQuery()) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
