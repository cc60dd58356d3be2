package io.frazil.benchmarks.serving;

import io.frazil.benchmarks.Freshness;
import io.frazil.benchmarks.Latencies;
import io.frazil.benchmarks.Sales;
import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;

/** The latency of point reads and the freshness of their view, while a stream changes all of its rows. */
public final class ServingBenchmark {
    private static final int CUSTOMERS = 100_000;
    private static final int CLIENTS = 64;
    private static final int READS_PER_SECOND = 5_000;
    private static final int EVENTS_PER_SECOND = 100_000;
    private static final int WARM_UP_SECONDS = 25;

    /** Long enough to span four checkpoints. */
    private static final int SECONDS = 40;

    private static final double MOST_READ_P99_MILLIS = 10;
    private static final double MOST_FRESHNESS_P99_MILLIS = 100;

    private record Outcome(Latencies reads, Freshness freshness) {}

    private final ServerProcess server;
    private final Sales sales;
    private final ExecutorService threads;
    private final List<Reader> readers = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);

    private ServingBenchmark(ServerProcess server, Sales sales, ExecutorService threads) {
        this.server = server;
        this.sales = sales;
        this.threads = threads;
    }

    public static void main(String[] arguments)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        Outcome outcome;
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try (ServerProcess server = new ServerProcess("--memory", "1g");
                Sales sales = new Sales(server)) {
            outcome = new ServingBenchmark(server, sales, threads).run();
        } finally {
            threads.shutdownNow();
        }
        System.out.printf(
                "serving read p99 %.1f ms (target %.0f), freshness p99 %.0f ms (target %.0f)%n",
                outcome.reads.p99Millis(),
                MOST_READ_P99_MILLIS,
                outcome.freshness.p99Millis(),
                MOST_FRESHNESS_P99_MILLIS);
        boolean met = outcome.reads.p99Millis() < MOST_READ_P99_MILLIS
                && outcome.freshness.p99Millis() < MOST_FRESHNESS_P99_MILLIS;
        System.exit(met ? 0 : 1);
    }

    private Outcome run() throws SQLException, InterruptedException, ExecutionException {
        for (int customer = 0; customer < CUSTOMERS; customer++) {
            sales.send(customer);
        }
        sales.flush();
        for (int client = 0; client < CLIENTS; client++) {
            readers.add(new Reader(server, CUSTOMERS, client));
        }
        System.out.printf(
                "%d clients make %,d reads a second of %,d rows, while %,d events a second arrive%n",
                CLIENTS, READS_PER_SECOND, CUSTOMERS, EVENTS_PER_SECOND);
        load("warm-up", WARM_UP_SECONDS);
        Outcome outcome = load("measured", SECONDS);
        sales.check();
        for (Reader reader : readers) {
            reader.close();
        }
        return outcome;
    }

    private Outcome load(String phase, int seconds) throws SQLException, InterruptedException, ExecutionException {
        double cpuBefore = server.cpuSeconds();
        long gap = 1_000_000_000L / READS_PER_SECOND;
        long start = System.nanoTime();
        List<Future<long[]>> running = new ArrayList<>();
        for (Reader reader : readers) {
            long firstDue = start + running.size() * gap;
            running.add(
                    threads.submit(() -> reader.run(seconds * READS_PER_SECOND / CLIENTS, firstDue, CLIENTS * gap)));
        }
        Freshness freshness = Freshness.measure(
                server,
                "SELECT sales - " + sales.sent() + " FROM progress",
                event -> sales.send(random.nextInt(CUSTOMERS)),
                seconds * EVENTS_PER_SECOND,
                EVENTS_PER_SECOND);
        LongStream.Builder latencies = LongStream.builder();
        for (Future<long[]> reads : running) {
            LongStream.of(reads.get()).forEach(latencies);
        }
        Outcome outcome = new Outcome(Latencies.of(latencies.build().toArray()), freshness);
        System.out.printf(
                "%s, %d s: reads %s; freshness p50 %.1f ms, p99 %.1f ms; the server used %.2f cores%n",
                phase,
                seconds,
                outcome.reads,
                freshness.medianMillis(),
                freshness.p99Millis(),
                (server.cpuSeconds() - cpuBefore) / seconds);
        return outcome;
    }
}
