package io.frazil.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * How long each event takes from when it is due to be sent until a SELECT that counts it has returned. Events are due on
 * a fixed schedule, so a stall counts against every event that it holds up.
 */
public record Freshness(double medianMillis, double p99Millis, double worstMillis) {
    private static final long PAUSE_NANOS = MILLISECONDS.toNanos(1);
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(60_000);

    /** Sends {@code events} events by their numbers. {@code countQuery} gives how many of them a view has. */
    public static Freshness measure(
            ServerProcess server, String countQuery, IntConsumer sender, int events, int perSecond)
            throws SQLException {
        long period = 1_000_000_000L / perSecond;
        long[] delays = new long[events];
        try (Connection reader = server.connect();
                PreparedStatement count = reader.prepareStatement(countQuery)) {
            visible(count);
            long start = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> send(sender, events, start, period));
            for (int seen = 0; seen < delays.length; LockSupport.parkNanos(PAUSE_NANOS)) {
                int visible = visible(count);
                long elapsed = System.nanoTime() - start;
                for (; seen < visible; seen++) {
                    delays[seen] = elapsed - seen * period;
                }
                if (elapsed > delays.length * period + PATIENCE_NANOS) {
                    throw new IllegalStateException("only " + seen + " events reached the view");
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

    private static void send(IntConsumer sender, int events, long start, long period) {
        for (int event = 0; event < events; event++) {
            while (System.nanoTime() - start < event * period) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
            sender.accept(event);
        }
    }

    private static int visible(PreparedStatement count) throws SQLException {
        try (ResultSet rows = count.executeQuery()) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
